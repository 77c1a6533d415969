package io.tracklight.compiler.parse;

import io.tracklight.compiler.CompileOptions;
import io.tracklight.model.Diagnostic;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Json;
import io.tracklight.model.Span;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Fills in <code>${NAME}</code> and <code>${NAME:-default}</code>. It works on values that have been parsed, so what a
 * variable holds stays text, whatever quotes or brackets are in it.
 */
public final class Variables {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\$\\{|\\$\\{([A-Za-z_][\\w.-]*+)(?::-([^{}]*+))?}");

    private final CompileOptions options;
    private final Diagnostics diagnostics;
    private final Set<String> named = new TreeSet<>();
    private final Map<String, String> used = new HashMap<>();
    private final Set<String> unset = new TreeSet<>();
    private final Set<Span> unsetReferences = new HashSet<>();
    /** For each file, the start and end of every value that could not be filled in. */
    private final Map<String, NavigableMap<Integer, Integer>> unfilled = new HashMap<>();

    public Variables(CompileOptions options, Diagnostics diagnostics) {
        this.options = options;
        this.diagnostics = diagnostics;
    }

    Json fill(Json json) {
        if (json instanceof Json.Members object) {
            return new Json.Members(object.members().stream().map(this::fill).toList(), object.span());
        } else if (json instanceof Json.Items list) {
            return new Json.Items(list.items().stream().map(this::fill).toList(), list.span());
        }
        Json.Literal literal = (Json.Literal) json;
        return literal.text().value().contains("${") ? new Json.Literal(literal.kind(), fill(literal.text())) : json;
    }

    /** Labels are prose, which may well mention a variable. */
    private Json.Member fill(Json.Member member) {
        boolean label = member.value() instanceof Json.Literal
                && (member.isNamed(ModelKeys.CAPTION.name()) || member.isNamed(ModelKeys.DESCRIPTION.name()));
        return label ? member : new Json.Member(member.key(), fill(member.value()));
    }

    /** Every character that a reference brings stands where the reference does. */
    private Text fill(Text text) {
        StringBuilder value = new StringBuilder();
        IntStream.Builder offsets = IntStream.builder();
        Matcher reference = REFERENCE.matcher(text.value());
        int copied = 0;
        while (reference.find()) {
            value.append(text.value(), copied, reference.start());
            IntStream.range(copied, reference.start()).forEach(at -> offsets.add(text.offsets()[at]));
            String brought = reference.group(1) == null ? "${" : valueOf(reference, text);
            value.append(brought);
            IntStream.range(0, brought.length()).forEach(at -> offsets.add(text.offsets()[reference.start()]));
            copied = reference.end();
        }
        value.append(text.value(), copied, text.value().length());
        IntStream.range(copied, text.offsets().length).forEach(at -> offsets.add(text.offsets()[at]));
        return new Text(value.toString(), text.span(), offsets.build().toArray());
    }

    private String valueOf(Matcher reference, Text text) {
        String name = reference.group(1);
        String fallback = reference.group(2);
        named.add(name);
        String value =
                options.variables().getOrDefault(name, options.environment().get(name));
        if (value != null) {
            used.put(name, value);
            return value.isEmpty() && fallback != null ? fallback : value;
        } else if (fallback != null) {
            return fallback;
        }
        Span span = text.span(reference.start(), reference.end());
        diagnostics.error(
                span,
                notSet(name),
                "pass `--set " + name + "=VALUE`, set it in the environment, or write `${" + name + ":-default}`");
        unset.add(name);
        unsetReferences.add(span);
        unfilled.computeIfAbsent(span.file(), file -> new TreeMap<>())
                .put(text.span().from(), text.span().to());
        return reference.group();
    }

    /** Whether a value in that stretch could not be filled in. */
    boolean isUnsetWithin(Span span) {
        NavigableMap<Integer, Integer> values = unfilled.get(span.file());
        return values != null && !values.subMap(span.from(), span.to()).isEmpty();
    }

    /** Whether the diagnostic only follows from a variable that is not set. */
    public boolean explains(Diagnostic diagnostic) {
        Span span = diagnostic.span();
        NavigableMap<Integer, Integer> values = unfilled.get(span.file());
        Map.Entry<Integer, Integer> value = values == null ? null : values.floorEntry(span.from());
        return value != null && span.to() <= value.getValue() && !unsetReferences.contains(span);
    }

    /** A mistyped {@code --set} would otherwise leave a default in force unnoticed. */
    public void reportUnused() {
        for (String name : new TreeSet<>(options.variables().keySet())) {
            if (!named.contains(name)) {
                diagnostics.warning(
                        Span.ofOption("--set", name),
                        "no model has the variable " + Spelling.quote(name),
                        Spelling.hint(name, named, "variables"));
            }
        }
    }

    public static String notSet(String name) {
        return "the variable `" + name + "` is not set";
    }

    public List<String> unset() {
        return List.copyOf(unset);
    }

    public Map<String, String> used() {
        return used;
    }
}
