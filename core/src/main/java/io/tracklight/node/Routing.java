package io.tracklight.node;

import io.tracklight.data.Batch;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Which task of a node gets a record. All records with one key reach one task, in order.
 *
 * @param keyColumns the key, in the batch that {@code spread} returns; empty for the feature ID, or for any task where
 *     the stream has none
 * @param spread runs upstream before the split. It may add key columns and repeat rows, to send a record to several keys
 * @param broadcastInputs the input nodes whose records go to every task, through {@link Operator#broadcast}
 */
public record Routing(List<Integer> keyColumns, UnaryOperator<Batch> spread, Set<String> broadcastInputs) {
    public static final Routing BY_ID = by(List.of());

    /** The key's columns for that input; none where any task will do. */
    public int[] keyColumns(Schema input) {
        return keyColumns.isEmpty() && input.has(Role.ID)
                ? new int[] {input.column(Role.ID)}
                : keyColumns.stream().mapToInt(Integer::intValue).toArray();
    }

    public static Routing by(List<Integer> keyColumns) {
        return new Routing(keyColumns, UnaryOperator.identity(), Set.of());
    }
}
