package io.tracklight.operators.windows;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.LongColumn;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * The sum, mean or deviation. Each sum is kept in two doubles, the second holding what the first rounds off. With twice
 * the digits, whole numbers stay exact, order makes no difference, and large values do not drown a small deviation.
 */
final class Moments extends Accumulator {
    private static final int COUNT = 0;
    private static final int SUM = 1;
    private static final int SQUARES = 3;

    /** A spread below this share of the squares is rounding. */
    private static final double NOISE = 1e-28;

    private final int column;
    private final Aggregate.Statistic statistic;
    private final boolean squares;

    Moments(Slab panes, int column, Aggregate.Statistic statistic) {
        super(panes, statistic == Aggregate.Statistic.DEVIATION ? SQUARES + 2 : SQUARES);
        this.column = column;
        this.statistic = statistic;
        this.squares = statistic == Aggregate.Statistic.DEVIATION;
    }

    @Override
    void add(Batch batch, int[] paneOfRow, int from, int to) {
        Column values = batch.column(column);
        for (int row = from; row < to; row++) {
            if (paneOfRow[row] == Slab.NONE || values.isNull(row)) {
                continue;
            }
            if (values instanceof DoubleColumn doubles) {
                add(paneOfRow[row], doubles.values()[row], 0);
            } else {
                long whole = ((LongColumn) values).values()[row];
                // A double holds 53 of the 64 bits.
                long rest = whole % (1 << 11);
                boolean fits = Math.abs((double) whole) < 0x1p53;
                add(paneOfRow[row], (double) (fits ? whole : whole - rest), fits ? 0 : (double) rest);
            }
        }
    }

    private void add(int pane, double high, double low) {
        panes.add(pane, word + COUNT, 1);
        addTo(pane, SUM, high, low);
        if (squares) {
            double square = high * high;
            addTo(pane, SQUARES, square, Math.fma(high, high, -square) + low * (2 * high + low));
        }
    }

    /** Knuth's two-sum. */
    private void addTo(int pane, int sum, double high, double low) {
        double held = high(pane, sum);
        double total = held + high;
        double added = total - held;
        double rest = (held - (total - added)) + (high - added) + (low(pane, sum) + low);
        double rounded = total + rest;
        panes.setDouble(pane, word + sum, rounded);
        panes.setDouble(pane, word + sum + 1, rest - (rounded - total));
    }

    private double high(int pane, int sum) {
        return panes.getDouble(pane, word + sum);
    }

    private double low(int pane, int sum) {
        return panes.getDouble(pane, word + sum + 1);
    }

    @Override
    void merge(int into, int from) {
        panes.add(into, word + COUNT, panes.get(from, word + COUNT));
        addTo(into, SUM, high(from, SUM), low(from, SUM));
        if (squares) {
            addTo(into, SQUARES, high(from, SQUARES), low(from, SQUARES));
        }
    }

    @Override
    void write(int pane, ColumnBuilder out, int row) {
        double count = (double) panes.get(pane, word + COUNT);
        double sum = high(pane, SUM);
        if (count == 0) {
            out.setNull(row);
        } else if (out instanceof DoubleColumn.Builder doubles) {
            double figure =
                    squares ? deviation(pane, count) : statistic == Aggregate.Statistic.MEAN ? sum / count : sum;
            doubles.set(row, Double.isFinite(figure) ? figure : Double.NaN);
        } else if (Math.abs(sum) < 0x1p63) {
            ((LongColumn.Builder) out).set(row, (long) sum + (long) low(pane, SUM));
        } else {
            BigInteger exact =
                    new BigDecimal(sum).add(new BigDecimal(low(pane, SUM))).toBigInteger();
            out.setValue(row, exact.bitLength() < Long.SIZE ? exact.longValue() : null);
        }
    }

    private double deviation(int pane, double count) {
        double sum = high(pane, SUM);
        double scaled = count * high(pane, SQUARES);
        double squared = sum * sum;
        double scaledRest = Math.fma(count, high(pane, SQUARES), -scaled) + count * low(pane, SQUARES);
        double squaredRest = Math.fma(sum, sum, -squared) + 2 * sum * low(pane, SUM);
        double spread = (scaled - squared) + (scaledRest - squaredRest);
        return Math.sqrt((spread <= NOISE * scaled ? 0 : spread) / (count * (count - 1)));
    }
}
