package io.tracklight.format;

import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.Internal;
import io.tracklight.node.PlanContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Chooses the columns of a format that, unlike GeoJSON, has no place of its own for the position. */
@Internal
public final class WrittenFields {
    public static final Key<Boolean> WRITE_POSITION = Key.optional(
            "writePosition",
            ValueType.BOOLEAN,
            "Writing: whether a position that no field holds, such as a GeoJSON input's, is added as `x` and `y` or as"
                    + " `geometry`. Without this key it is left out, with a warning.");

    private WrittenFields() {}

    /** The column of each visible field, by name and in order. */
    public static Map<String, Integer> visible(Schema schema) {
        Map<String, Integer> columns = new LinkedHashMap<>();
        for (int column : schema.visibleColumns()) {
            columns.put(schema.field(column).name(), column);
        }
        return columns;
    }

    /** The visible fields, and then the position if the model asks for it. */
    public static Map<String, Integer> of(Settings settings, Schema schema, PlanContext context) {
        Map<String, Integer> columns = visible(schema);
        Optional<Boolean> wanted = settings.find(WRITE_POSITION);
        List<Role> unwritten = (schema.has(Role.GEOMETRY) ? List.of(Role.GEOMETRY) : List.of(Role.X, Role.Y))
                .stream()
                        .filter(role -> schema.hasPosition()
                                && schema.field(schema.column(role)).hidden())
                        .toList();
        if (wanted.orElse(false)) {
            for (Role role : unwritten) {
                String name = nameOf(role);
                while (columns.containsKey(name)) {
                    name = "_" + name;
                }
                columns.put(name, schema.column(role));
            }
        } else if (wanted.isEmpty()
                && !schema.has(Role.OTHERS)
                && unwritten.stream().anyMatch(role -> schema.indexOf(nameOf(role)) < 0)) {
            context.diagnostics()
                    .warning(
                            settings.span(),
                            "the position is not written, as no field holds it",
                            "set the formatter's `writePosition` to true to add it, or to false if that is meant");
        }
        return columns;
    }

    private static String nameOf(Role role) {
        return role == Role.X ? "x" : role == Role.Y ? "y" : "geometry";
    }
}
