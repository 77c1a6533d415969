package io.tracklight.compiler.check;

import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Checks that the streams that meet in a node have the same fields. */
public final class Merge {
    private static final int MOST_SHOWN = 8;

    private final Vertex first;
    private final Schema firstSchema;
    private final Vertex other;
    private final Schema otherSchema;
    private final List<String> differences = new ArrayList<>();

    private Merge(Vertex first, Schema firstSchema, Vertex other, Schema otherSchema) {
        this.first = first;
        this.firstSchema = firstSchema;
        this.other = other;
        this.otherSchema = otherSchema;
    }

    /**
     * The fields that reach a node. Empty where its inputs differ, or none of them is known.
     *
     * @param outputs what leaves each node, as far as that is known
     */
    public static Optional<Schema> input(Vertex vertex, Map<Vertex, Schema> outputs, Diagnostics diagnostics) {
        int errors = diagnostics.errorCount();
        Vertex first = null;
        Schema merged = null;
        for (Map.Entry<Vertex, Span> edge : vertex.inputs().entrySet()) {
            Schema schema = outputs.get(edge.getKey());
            if (schema == null || edge.getKey().equals(vertex.broadcastInput().orElse(null))) {
                continue;
            }
            if (first == null || merged == null) {
                first = edge.getKey();
                merged = schema;
            } else {
                merged = new Merge(first, merged, edge.getKey(), schema).join(vertex, edge.getValue(), diagnostics);
            }
        }
        return Optional.ofNullable(diagnostics.errorCount() == errors ? merged : null);
    }

    private Schema join(Vertex vertex, Span edge, Diagnostics diagnostics) {
        compareFields();
        compare("`featureType`", Schema::featureType);
        compare("`epsg`", Schema::epsg);
        if (differences.isEmpty()) {
            for (Role role : Role.values()) {
                compare(describe(role), schema -> holder(schema, role));
            }
        }
        if (!differences.isEmpty()) {
            diagnostics.error(
                    edge,
                    vertex + " merges " + first + " and " + other + ", whose metadata differ",
                    shown() + "make them equal in `metadata`, or with a mapper before the merge");
            return firstSchema;
        }
        if (firstSchema.fields().stream().anyMatch(field -> field.type() == FieldType.DATETIME)) {
            compareTimeRules(vertex, edge, diagnostics);
        }
        return withWordsOfBoth();
    }

    /** Times have been read by now, so other rules cannot make them wrong. */
    private void compareTimeRules(Vertex vertex, Span edge, Diagnostics diagnostics) {
        compare("`dateTimeFormat`", schema -> Objects.toString(schema.time().format(), "ISO 8601"));
        compare("`timeZone`", schema -> schema.time().zone().normalized());
        compare("`maxAhead`", schema -> schema.time().maxAhead().toSeconds() + "s");
        if (!differences.isEmpty()) {
            diagnostics.warning(
                    edge,
                    vertex + " merges " + first + " and " + other + ", whose rules for times differ",
                    shown() + "each is read by its own rules; from here on, those of " + first + " hold");
        }
    }

    private void compareFields() {
        Set<String> firstNames = new HashSet<>(firstSchema.visibleNames());
        Set<String> otherNames = new HashSet<>(otherSchema.visibleNames());
        reportOnlyIn(first, firstSchema, otherNames);
        reportOnlyIn(other, otherSchema, firstNames);
        if (!differences.isEmpty()) {
            return;
        }
        for (int column = 0; column < Math.max(firstSchema.size(), otherSchema.size()); column++) {
            int at = column;
            compare("field " + (at + 1), schema -> at < schema.size() ? describe(schema.field(at)) : "absent");
        }
    }

    private void reportOnlyIn(Vertex vertex, Schema schema, Set<String> othersNames) {
        schema.visibleFields().stream()
                .filter(field -> !othersNames.contains(field.name()))
                .forEach(field -> differences.add("only " + vertex + " has " + describe(field)));
    }

    private void compare(String what, Function<Schema, Object> aspect) {
        Object here = aspect.apply(firstSchema);
        Object there = aspect.apply(otherSchema);
        if (!here.equals(there)) {
            differences.add(what + " is " + here + " in " + first + ", but " + there + " in " + other);
        }
    }

    private String shown() {
        StringBuilder lines = new StringBuilder();
        differences.stream().limit(MOST_SHOWN).forEach(line -> lines.append(line)
                .append('\n'));
        if (differences.size() > MOST_SHOWN) {
            lines.append("and ").append(differences.size() - MOST_SHOWN).append(" more\n");
        }
        return lines.toString();
    }

    private Schema withWordsOfBoth() {
        Schema merged = firstSchema;
        for (int column = 0; column < merged.size(); column++) {
            Field field = merged.field(column);
            Field.Vocabulary here = field.vocabulary();
            Field.Vocabulary there = otherSchema.field(column).vocabulary();
            if (here != null && there == null) {
                merged = merged.withField(column, field.unlimited());
            } else if (here != null && there != null) {
                Set<String> words = new HashSet<>(here.words());
                words.addAll(there.words());
                merged = merged.withField(column, field.limitedTo(words, here.hint()));
            }
        }
        return merged;
    }

    private static String holder(Schema schema, Role role) {
        return schema.has(role) ? "`" + schema.field(schema.column(role)).name() + "`" : "absent";
    }

    private static String describe(Field field) {
        return (field.hidden() ? "a hidden `" : "`") + field.name() + "` (" + field.type() + ")";
    }

    private static String describe(Role role) {
        return switch (role) {
            case ID -> "the feature ID";
            case X -> "the position's x";
            case Y -> "the position's y";
            case GEOMETRY -> "the geometry";
            case TIME -> "the event time";
            case OTHERS -> "the undeclared members";
        };
    }
}
