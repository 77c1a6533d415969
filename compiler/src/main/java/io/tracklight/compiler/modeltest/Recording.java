package io.tracklight.compiler.modeltest;

import io.tracklight.format.json.JsonSyntax;
import io.tracklight.model.Json;
import io.tracklight.model.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Writes what came out into a test file, as its expected records. All else in the file stays as it is written. */
final class Recording {
    private record Edit(int from, int to, String text) {}

    private final TestFile file;
    private final String lineEnd;
    private final List<Edit> edits = new ArrayList<>();

    Recording(TestFile file) {
        this.file = file;
        this.lineEnd = file.text().contains("\r\n") ? "\r\n" : "\n";
    }

    /** Replaces an expectation's records, keeping to the fields that the old ones named. */
    void replace(Expectation old, List<Json.Members> oldRecords, List<Json.Members> records) throws IOException {
        Predicate<String> fields = JsonLine.fieldsOf(oldRecords);
        Path kept = old.file();
        if (kept != null) {
            save(kept, list(records, fields, "") + lineEnd);
        } else {
            Span span = old.written().span();
            edits.add(new Edit(span.from(), span.to(), list(records, fields, indentAt(span))));
        }
    }

    /** Adds nodes that the test does not name yet. */
    void add(TestCase test, Outlet.Kind kind, Map<String, List<Json.Members>> nodes) {
        Optional<Json.Member> section = test.json().find(kind.key);
        Span lastKey = last(test.json()).key().span();
        String indent = indentAt(section.map(member -> member.key().span()).orElse(lastKey));
        String inner = indent + "  ";
        String members = nodes.entrySet().stream()
                .map(node -> lineEnd + inner + JsonSyntax.quote(node.getKey()) + ": "
                        + list(node.getValue(), name -> true, inner))
                .collect(Collectors.joining(","));
        String object = "{" + members + lineEnd + indent + "}";
        if (section.isEmpty()) {
            insertAfter(last(test.json()), lineEnd + indent + JsonSyntax.quote(kind.key) + ": " + object);
        } else if (section.get().value() instanceof Json.Members named
                && !named.members().isEmpty()) {
            insertAfter(last(named), members);
        } else {
            Span empty = section.get().value().span();
            edits.add(new Edit(empty.from(), empty.to(), object));
        }
    }

    private void insertAfter(Json.Member member, String text) {
        int end = member.value().span().to();
        edits.add(new Edit(end, end, "," + text));
    }

    private static Json.Member last(Json.Members object) {
        return object.members().get(object.members().size() - 1);
    }

    private String list(List<Json.Members> records, Predicate<String> fields, String indent) {
        return records.isEmpty()
                ? "[]"
                : records.stream()
                        .map(record -> lineEnd + indent + "  " + JsonLine.of(record, fields))
                        .collect(Collectors.joining(",", "[", lineEnd + indent + "]"));
    }

    private static String indentAt(Span span) {
        String line = span.text().substring(span.text().lastIndexOf('\n', span.from()) + 1, span.from());
        return line.substring(0, line.length() - line.stripLeading().length());
    }

    void save() throws IOException {
        if (edits.isEmpty()) {
            return;
        }
        // Spans count from after a byte order mark.
        String text = file.tests().get(0).json().span().text();
        StringBuilder changed =
                new StringBuilder(file.text().substring(0, file.text().length() - text.length()));
        int copied = 0;
        edits.sort(Comparator.comparingInt(Edit::from));
        for (Edit edit : edits) {
            changed.append(text, copied, edit.from()).append(edit.text());
            copied = edit.to();
        }
        save(file.path(), changed.append(text, copied, text.length()).toString());
    }

    private static void save(Path path, String text) throws IOException {
        Path target = Files.exists(path) ? path.toRealPath() : path;
        Path draft = Files.writeString(target.resolveSibling(target.getFileName() + ".tmp"), text);
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    }
}
