package io.tracklight.operators.windows;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.LongColumn;

/** Counts records, or the values of a column. */
final class Tally extends Accumulator {
    private final int column;

    Tally(Slab panes, int column) {
        super(panes, 1);
        this.column = column;
    }

    @Override
    void add(Batch batch, int[] paneOfRow, int from, int to) {
        Column values = column < 0 ? null : batch.column(column);
        for (int row = from; row < to; row++) {
            if (paneOfRow[row] != Slab.NONE && (values == null || !values.isNull(row))) {
                panes.add(paneOfRow[row], word, 1);
            }
        }
    }

    @Override
    void merge(int into, int from) {
        panes.add(into, word, panes.get(from, word));
    }

    @Override
    void write(int pane, ColumnBuilder out, int row) {
        ((LongColumn.Builder) out).set(row, panes.get(pane, word));
    }
}
