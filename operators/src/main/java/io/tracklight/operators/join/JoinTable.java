package io.tracklight.operators.join;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.Field;
import io.tracklight.data.Keys;
import io.tracklight.data.TextColumn;
import io.tracklight.keyed.KeyTable;
import java.util.Arrays;
import java.util.List;

/** A table's rows by key. Immutable once made, so the tasks of a worker share it. */
final class JoinTable {
    private final List<Field> fields;
    /** With one more row, of nulls, for records that match none. */
    private final Column[] columns;

    private final int none;
    /** A key's one word is its first row. */
    private final KeyTable firstRows = new KeyTable(1);
    /** The next row with the same key, or {@link #none}. */
    private final int[] nextRows;

    JoinTable(List<Field> fields, Column[] columns, TextColumn keys) {
        this.fields = fields;
        this.columns = columns;
        none = keys.size();
        nextRows = new int[none + 1];
        nextRows[none] = none;
        for (int row = none - 1; row >= 0; row--) {
            int known = firstRows.size();
            int slot = firstRows.add(keys.bytes(), keys.start(row), keys.length(row));
            nextRows[row] = firstRows.size() > known ? none : (int) firstRows.get(slot, 0);
            firstRows.set(slot, 0, row);
        }
    }

    List<Field> fields() {
        return fields;
    }

    Batch join(Batch batch, int[] keyColumns) {
        TextColumn keys = Keys.of(batch, keyColumns);
        int[] slots = new int[batch.size()];
        firstRows.findShared(keys, slots);
        int[] records = new int[batch.size()];
        int[] matches = new int[batch.size()];
        long[] ordinals = new long[batch.size()];
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            int match = keys.isNull(row) || slots[row] == KeyTable.ABSENT ? none : (int) firstRows.get(slots[row], 0);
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
