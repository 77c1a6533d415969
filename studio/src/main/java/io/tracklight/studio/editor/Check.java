package io.tracklight.studio.editor;

import io.tracklight.compiler.Sketch;
import io.tracklight.compiler.parse.Variables;
import io.tracklight.compiler.plan.Confinement;
import io.tracklight.compiler.report.Guarantee;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.model.Diagnostic;
import io.tracklight.model.Span;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the compiler says of a draft.
 *
 * @param secrets the values that hold a password or token
 * @param delivery null unless all of the model could be checked, and it has no error
 */
record Check(
        List<Problem> problems,
        List<Fields> nodes,
        List<Draft.Place> secrets,
        @Nullable Delivery delivery) {
    private static final int MOST_PROBLEMS = 500;

    /** By how a message starts: the compiler's own hints speak of keys that nobody types in a graph. */
    private static final Map<String, String> GRAPH_HINTS = Map.of(
            "nothing feeds ", "drag a link to it from the dot under another node",
            "nothing reads ", "drag a link from the dot under it to another node",
            "the model has no nodes", "drag in a receiver and a sender");

    /**
     * A diagnostic at its place.
     *
     * @param severity "error", "warning", or "note" for what only a run can check
     * @param from its first character in the text, after any byte-order mark
     */
    record Problem(
            String severity,
            String message,
            String hint,
            @Nullable String node,
            List<Object> path,
            int from,
            int to) {}

    /** What reaches and leaves a node; null where that is not known. */
    record Fields(
            String node,
            @Nullable String kind,
            @Nullable List<Column> input,
            @Nullable List<Column> output) {}

    record Column(String name, FieldType type, @Nullable Role role) {}

    record Delivery(Guarantee.Level level, String words, List<Guarantee.Limit> limits) {}

    /** Takes the names, and never the values, of the variables that a run will find in its environment. */
    static Check of(Draft draft, Set<String> variablesOfRuns) {
        Sketch sketch = draft.sketch();
        Map<String, String> leftToRuns = sketch.compilation().unsetVariables().stream()
                .filter(variablesOfRuns::contains)
                .collect(Collectors.toMap(Variables::notSet, name -> name));
        return new Check(
                sketch.compilation().diagnostics().stream()
                        .sorted(Comparator.comparing(Diagnostic::severity))
                        .limit(MOST_PROBLEMS)
                        .map(diagnostic -> problem(diagnostic, leftToRuns.get(diagnostic.message()), draft))
                        .toList(),
                sketch.nodes().stream()
                        .map(node -> new Fields(node.key(), node.kind(), columns(node.input()), columns(node.output())))
                        .toList(),
                sketch.secrets().stream()
                        .filter(draft::holds)
                        .map(draft::placeOf)
                        .toList(),
                sketch.compilation()
                        .plan()
                        .map(Guarantee::of)
                        .map(sure -> new Delivery(sure.level(), sure.level().words(), sure.limits()))
                        .orElse(null));
    }

    private static Problem problem(Diagnostic diagnostic, @Nullable String variable, Draft draft) {
        String severity = Confinement.explains(diagnostic) || variable != null
                ? "note"
                : diagnostic.severity().name().toLowerCase(Locale.ROOT);
        String message = diagnostic.message();
        String hint = GRAPH_HINTS.entrySet().stream()
                .filter(entry -> diagnostic.message().startsWith(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(diagnostic.hint());
        if (variable != null) {
            message = "`" + variable + "` comes from the environment, which the editor does not read";
            hint = "what depends on it is checked when the model runs";
        }
        Span span = diagnostic.span();
        Draft.Place place = draft.placeOf(diagnostic);
        return draft.holds(span)
                ? new Problem(severity, message, hint, place.node(), place.path(), span.from(), span.to())
                : new Problem(severity, span + ": " + message, hint, null, List.of(), 0, 0);
    }

    private static @Nullable List<Column> columns(@Nullable Schema schema) {
        if (schema == null) {
            return null;
        }
        Map<Integer, Role> roles = new HashMap<>();
        new TreeMap<>(schema.roles()).forEach((role, column) -> roles.putIfAbsent(column, role));
        return IntStream.of(schema.visibleColumns())
                .mapToObj(column -> new Column(
                        schema.field(column).name(), schema.field(column).type(), roles.get(column)))
                .toList();
    }
}
