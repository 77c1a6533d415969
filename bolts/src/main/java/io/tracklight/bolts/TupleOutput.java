package io.tracklight.bolts;

import io.tracklight.data.Batch;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Sender;
import io.tracklight.node.TaskContext;
import io.tracklight.plan.PlannedNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/**
 * The tuples that a {@link BoltSender} makes of records. Their values are of types that Storm can group on and serialize.
 *
 * @param eventIdField null for none
 */
public record TupleOutput(Schema schema, @Nullable String eventIdField) implements Sender.Factory {
    /** The types among the values that Storm's serializer has to be told of. */
    public static final List<Class<?>> UNUSUAL_TYPES = List.of(Instant.class, LinkedHashMap.class);

    /** Empty for any other kind of node. */
    public static Optional<TupleOutput> of(PlannedNode node) {
        return node instanceof PlannedNode.Sending sender && sender.plan().factory() instanceof TupleOutput output
                ? Optional.of(output)
                : Optional.empty();
    }

    public List<String> fields() {
        return Stream.concat(schema.visibleNames().stream(), Stream.ofNullable(eventIdField))
                .toList();
    }

    void forEachTuple(Batch batch, Consumer<List<@Nullable Object>> tuples) {
        int[] columns = schema.visibleColumns();
        for (int row = 0; row < batch.size(); row++) {
            List<@Nullable Object> values = new ArrayList<>(columns.length + 1);
            for (int column : columns) {
                Object value = batch.column(column).get(row);
                values.add(
                        value == null ? null : typed(value, schema.field(column).type()));
            }
            if (eventIdField != null) {
                values.add(batch.eventId(row));
            }
            tuples.accept(values);
        }
    }

    private static @Nullable Object typed(Object value, FieldType type) {
        return switch (type) {
            case BOOLEAN -> (Long) value != 0;
            case BYTE, INT16, INT32 -> ((Long) value).intValue();
            case DATETIME -> Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS);
            case INT64, SINGLE, DOUBLE, TEXT -> value;
            case LONGBINARY, GEOMETRY, ARRAY, STRUCT, ANY -> copy(value);
        };
    }

    /** A bolt in the same worker gets the very object, and other nodes share the column. */
    private static @Nullable Object copy(@Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return bytes.clone();
        } else if (value instanceof Geometry geometry) {
            return geometry.toText();
        } else if (value instanceof List<?> items) {
            List<@Nullable Object> copies = new ArrayList<>();
            items.forEach(item -> copies.add(copy(item)));
            return copies;
        } else if (value instanceof Map<?, ?> members) {
            Map<Object, @Nullable Object> copies = new LinkedHashMap<>();
            members.forEach((name, member) -> copies.put(name, copy(member)));
            return copies;
        }
        return value;
    }

    @Override
    public Sender open(TaskContext task) {
        throw new NodeFailure("only a Storm topology can take its tuples");
    }
}
