package io.tracklight.operators.windows;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.Hash;
import io.tracklight.data.Keys;
import io.tracklight.data.LongColumn;
import io.tracklight.data.TextColumn;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** Counts different values by their 64-bit hashes, which each pane keeps in a table of its own. */
final class DistinctValues extends Accumulator {
    private static final long[] EMPTY = {};

    private final int column;
    /** Values come from outside, so nobody may know which of them meet in a table. */
    private final long seed = ThreadLocalRandom.current().nextLong();
    /** By pane; linear probing, with 0 for a free place. */
    private long[][] tables = new long[0][];

    DistinctValues(Slab panes, int column) {
        super(panes, 1);
        this.column = column;
    }

    @Override
    void add(Batch batch, int[] paneOfRow, int from, int to) {
        int[] rows = IntStream.range(from, to).toArray();
        TextColumn values = Keys.of(rows.length, batch.column(column).select(rows, rows.length));
        for (int i = 0; i < rows.length; i++) {
            if (paneOfRow[from + i] != Slab.NONE && !values.isNull(i)) {
                long hash = Keys.hash(values, i);
                insert(paneOfRow[from + i], hash == 0 ? 1 : hash);
            }
        }
    }

    private long[] table(int pane) {
        return panes.get(pane, word) == 0 ? EMPTY : tables[pane];
    }

    private void insert(int pane, long hash) {
        long[] table = table(pane);
        if (4 * panes.get(pane, word) >= 3L * table.length) {
            table = grow(pane, table);
        }
        if (put(table, hash)) {
            panes.add(pane, word, 1);
        }
    }

    private long[] grow(int pane, long[] old) {
        long[] table = new long[Math.max(4, 2 * old.length)];
        for (long hash : old) {
            if (hash != 0) {
                put(table, hash);
            }
        }
        if (pane >= tables.length) {
            tables = Arrays.copyOf(tables, 2 * pane);
        }
        tables[pane] = table;
        return table;
    }

    /** False if it was there. The length is mixed in, or copying a table into a smaller one would pile up. */
    private boolean put(long[] table, long hash) {
        int mask = table.length - 1;
        int at = (int) Hash.combine(seed + mask, hash) & mask;
        while (table[at] != 0 && table[at] != hash) {
            at = (at + 1) & mask;
        }
        boolean isNew = table[at] == 0;
        table[at] = hash;
        return isNew;
    }

    @Override
    void merge(int into, int from) {
        for (long hash : table(from)) {
            if (hash != 0) {
                insert(into, hash);
            }
        }
    }

    @Override
    void write(int pane, ColumnBuilder out, int row) {
        ((LongColumn.Builder) out).set(row, panes.get(pane, word));
    }

    @Override
    void clear(int pane) {
        if (pane < tables.length) {
            tables[pane] = EMPTY;
        }
    }

    @Override
    void save(int pane, Bytes out) {
        out.appendVarInt((int) panes.get(pane, word));
        for (long hash : table(pane)) {
            if (hash != 0) {
                out.appendLong(hash);
            }
        }
    }

    @Override
    void load(int pane, BytesReader in) {
        for (int left = in.readVarInt(); left > 0; left--) {
            insert(pane, in.readLong());
        }
    }
}
