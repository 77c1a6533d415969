package io.tracklight.operators.join;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.Field;
import io.tracklight.data.Keys;
import io.tracklight.data.TextColumn;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A table's rows by key. Immutable once made, so the tasks of a worker share it. */
final class JoinTable {
    private final List<Field> fields;
    /** With one more row, of nulls, for records that match none. */
    private final Column[] columns;

    private final int none;
    private final Map<ByteBuffer, Integer> firstRows = new HashMap<>();
    /** The next row with the same key, or {@link #none}. */
    private final int[] nextRows;

    JoinTable(List<Field> fields, Column[] columns, TextColumn keys) {
        this.fields = fields;
        this.columns = columns;
        none = keys.size();
        nextRows = new int[none + 1];
        nextRows[none] = none;
        for (int row = none - 1; row >= 0; row--) {
            nextRows[row] = Objects.requireNonNullElse(firstRows.put(key(keys, row), row), none);
        }
    }

    private static ByteBuffer key(TextColumn keys, int row) {
        return ByteBuffer.wrap(keys.bytes(), keys.start(row), keys.length(row));
    }

    List<Field> fields() {
        return fields;
    }

    Batch join(Batch batch, int[] keyColumns) {
        TextColumn keys = Keys.of(batch, keyColumns);
        int[] records = new int[batch.size()];
        int[] matches = new int[batch.size()];
        long[] ordinals = new long[batch.size()];
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            int match = keys.isNull(row) ? none : firstRows.getOrDefault(key(keys, row), none);
            int ordinal = 0;
            do {
                if (count == records.length) {
                    records = Arrays.copyOf(records, 2 * count);
                    matches = Arrays.copyOf(matches, 2 * count);
                    ordinals = Arrays.copyOf(ordinals, 2 * count);
                }
                records[count] = row;
                matches[count] = match;
                ordinals[count++] = ordinal++;
                match = nextRows[match];
            } while (match != none);
        }
        Column[] added = new Column[columns.length];
        for (int column = 0; column < added.length; column++) {
            added[column] = columns[column].select(matches, count);
        }
        return batch.select(records, count).branched(ordinals).append(added);
    }
}
