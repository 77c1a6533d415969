package io.tracklight.operators.fence;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.FieldType;
import io.tracklight.data.Keys;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.data.TextColumn;
import io.tracklight.expression.Expression;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Rejects;
import io.tracklight.operators.crs.CrsRange;
import io.tracklight.operators.fence.source.Fence;
import io.tracklight.operators.fence.source.WrittenFences;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

/** Reads the records of {@code fenceInput}, each of which adds, replaces or removes one fence. Safe for any thread. */
final class FenceEdits {
    private static final Key<Text> NODE = Key.required(
            "node",
            ValueType.NAME,
            "The node in `prevNodes` whose records are fences. Their feature ID is the fence's ID.");
    private static final Key<Text> GEOMETRY = Key.optional(
            "geometryFieldName",
            ValueType.NAME,
            "The field with the shape as WKT or GeoJSON. Default: the record's position.");
    private static final Key<Text> NAME =
            Key.optional("nameFieldName", ValueType.NAME, "The field with the fence's name.");
    private static final Key<Text> RADIUS = Key.optional(
            "radiusFieldName",
            ValueType.NAME,
            "The field with the radius of a point or line, which outranks `radius`.");
    private static final Key<Text> REMOVE_WHEN = Key.optional(
            "removeWhen",
            ValueType.EXPRESSION,
            "True for a record that removes its fence, such as `[action] == 'remove'`.");

    static final Key<Settings> KEY = Key.optional(
            "fenceInput",
            ValueType.object(NODE, GEOMETRY, NAME, RADIUS, REMOVE_WHEN),
            "An input that adds, replaces and removes fences while the model runs. `fenceAttributes` name its fields. It"
                    + " outranks `connection` and `fences`.");

    private static final String REJECTED = "not a fence";

    private final PlanContext.Broadcast input;
    private final Settings node;
    private final int streamEpsg;
    private final FenceAttributes attributes;
    private final Map<String, Integer> attributeColumns = new HashMap<>();
    private final int geometryColumn;
    private final int nameColumn;
    private final int radiusColumn;
    private final @Nullable Expression removeWhen;

    private FenceEdits(Settings node, int streamEpsg, FenceAttributes attributes, PlanContext context) {
        this.node = node;
        this.streamEpsg = streamEpsg;
        this.attributes = attributes;
        Settings keys = node.get(KEY);
        input = context.broadcastInput(keys.get(NODE));
        Schema schema = input.schema();
        if (!schema.has(Role.ID)) {
            throw context.refuse(
                    keys.span(NODE),
                    "these records have no feature ID to tell their fences apart",
                    "set `idFieldName` in their receiver's `metadata`");
        } else if (!keys.has(GEOMETRY) && !schema.hasPosition()) {
            throw context.refuse(
                    keys.span(NODE), "these records have no position to make a fence of", "add `geometryFieldName`");
        }
        CrsRange.of(schema.epsg(), keys.span(NODE), context);
        geometryColumn =
                keys.find(GEOMETRY).map(name -> context.column(schema, name)).orElse(schema.column(Role.GEOMETRY));
        nameColumn = keys.find(NAME).map(name -> context.column(schema, name)).orElse(-1);
        radiusColumn = keys.find(RADIUS)
                .map(name -> numberColumn(schema, name, context))
                .orElse(-1);
        attributes.names().forEach(name -> attributeColumns.put(name.value(), context.column(schema, name)));
        removeWhen = keys.find(REMOVE_WHEN)
                .map(text -> Expression.compile(text, schema, FieldType.BOOLEAN, context))
                .orElse(null);
    }

    static Optional<FenceEdits> plan(Settings node, int streamEpsg, FenceAttributes attributes, PlanContext context) {
        return node.find(KEY).map(keys -> new FenceEdits(node, streamEpsg, attributes, context));
    }

    /** The input as the model names it. */
    static Optional<Text> named(Settings node) {
        return node.find(KEY).flatMap(keys -> keys.find(NODE));
    }

    static int numberColumn(Schema schema, Text name, PlanContext context) {
        int column = context.column(schema, name);
        if (!schema.field(column).type().isNumber()) {
            throw context.refuse(
                    name.span(),
                    "`" + name + "` is " + schema.field(column).type() + ", not a number of metres",
                    "give it the `nType` `DOUBLE`");
        }
        return column;
    }

    /** The input's name in the topology. */
    String input() {
        return input.name();
    }

    /** Adds to the {@link Revision#edits edits}. A bad record is rejected, and leaves its fence as it was. */
    void read(Batch batch, Map<String, byte[]> edits, Rejects rejects, Consumer<String> warnings) {
        BitSet failed = new BitSet();
        Column removals = removeWhen == null
                ? null
                : removeWhen.evaluate(batch, (row, reason, detail) -> {
                    failed.set(row);
                    rejects.reject(batch, row, reason, detail);
                });
        TextColumn ids = Keys.of(batch, input.schema().column(Role.ID));
        for (int row = failed.nextClearBit(0); row < batch.size(); row = failed.nextClearBit(row + 1)) {
            String id = ids.get(row);
            try {
                if (id == null || id.isBlank()) {
                    throw new IllegalArgumentException("it has no ID");
                }
                boolean removes = removals != null && Long.valueOf(1).equals(removals.get(row));
                edits.put(id, FenceCodec.encode(removes ? List.of() : List.of(fence(id, batch, row, warnings))));
            } catch (IllegalArgumentException e) {
                rejects.reject(batch, row, REJECTED, String.valueOf(e.getMessage()));
                warnings.accept(
                        "a record of `" + input() + "` is " + REJECTED + ", and changes none; see the dead letters");
            }
        }
    }

    private Fence fence(String id, Batch batch, int row, Consumer<String> warnings) {
        Map<String, Object> values = new HashMap<>();
        attributeColumns.forEach((attribute, column) -> {
            Object value = batch.column(column).get(row);
            if (value != null) {
                boolean isFlag = input.schema().field(column).type() == FieldType.BOOLEAN;
                values.put(attribute, isFlag ? (Object) value.equals(1L) : Fence.text(value));
            }
        });
        Object name = nameColumn < 0 ? null : batch.column(nameColumn).get(row);
        Fence drawn = new Fence(id, name == null ? null : Fence.text(name), shape(batch, row), Map.copyOf(values));
        attributes.misfit(List.of(drawn)).ifPresent(misfit -> {
            throw new IllegalArgumentException(misfit);
        });
        double radius = radiusColumn < 0 ? Double.NaN : number(batch, radiusColumn, row);
        return WrittenFences.ofRecord(drawn, radius, input.schema().epsg(), node, streamEpsg, warnings);
    }

    private Geometry shape(Batch batch, int row) {
        if (geometryColumn >= 0) {
            return WrittenFences.geometry(batch.column(geometryColumn).get(row));
        }
        Coordinate point = new Coordinate(
                number(batch, input.schema().column(Role.X), row),
                number(batch, input.schema().column(Role.Y), row));
        return WrittenFences.geometry(point.isValid() ? new GeometryFactory().createPoint(point) : null);
    }

    private static double number(Batch batch, int column, int row) {
        return batch.column(column).get(row) instanceof Number number ? number.doubleValue() : Double.NaN;
    }
}
