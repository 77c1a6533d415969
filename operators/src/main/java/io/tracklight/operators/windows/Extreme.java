package io.tracklight.operators.windows;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.LongColumn;

/** The least or greatest value. Its words say whether there is one, and give a rank that grows towards the extreme. */
final class Extreme extends Accumulator {
    private final int column;
    /** Turns an ordered value into its rank, which compares without a sign, and back. */
    private final long flip;

    Extreme(Slab panes, int column, boolean greatest) {
        super(panes, 2);
        this.column = column;
        this.flip = greatest ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    @Override
    void add(Batch batch, int[] paneOfRow, int from, int to) {
        Column values = batch.column(column);
        for (int row = from; row < to; row++) {
            if (paneOfRow[row] != Slab.NONE && !values.isNull(row)) {
                long ordered = values instanceof DoubleColumn doubles
                        ? inOrder(Double.doubleToRawLongBits(doubles.values()[row]))
                        : ((LongColumn) values).values()[row];
                offer(paneOfRow[row], ordered ^ flip);
            }
        }
    }

    /** Makes the bits of doubles compare as the numbers do, and is its own inverse. */
    private static long inOrder(long bits) {
        return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }

    private void offer(int pane, long rank) {
        panes.set(pane, word, 1);
        long held = panes.get(pane, word + 1);
        panes.set(pane, word + 1, Math.max(held ^ Long.MIN_VALUE, rank ^ Long.MIN_VALUE) ^ Long.MIN_VALUE);
    }

    @Override
    void merge(int into, int from) {
        if (panes.get(from, word) != 0) {
            offer(into, panes.get(from, word + 1));
        }
    }

    @Override
    void write(int pane, ColumnBuilder out, int row) {
        long ordered = panes.get(pane, word + 1) ^ flip;
        if (panes.get(pane, word) == 0) {
            out.setNull(row);
        } else if (out instanceof DoubleColumn.Builder doubles) {
            doubles.set(row, Double.longBitsToDouble(inOrder(ordered)));
        } else {
            ((LongColumn.Builder) out).set(row, ordered);
        }
    }
}
