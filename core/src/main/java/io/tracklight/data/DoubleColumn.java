package io.tracklight.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finite numbers. NaN stands for null, so arithmetic passes null on and comparisons with it are false. */
public record DoubleColumn(double[] values, int size) implements Column {
    /** Any numeric column as doubles; the column itself when it holds them already. */
    public static DoubleColumn of(Column numbers) {
        if (numbers instanceof DoubleColumn doubles) {
            return doubles;
        }
        LongColumn longs = (LongColumn) numbers;
        double[] values = new double[longs.size()];
        for (int row = 0; row < values.length; row++) {
            values[row] = longs.isNull(row) ? Double.NaN : (double) longs.values()[row];
        }
        return new DoubleColumn(values, values.length);
    }

    @Override
    public boolean isNull(int row) {
        return Double.isNaN(values[row]);
    }

    @Override
    public @Nullable Object get(int row) {
        return isNull(row) ? null : values[row];
    }

    @Override
    public DoubleColumn select(int[] rows, int count) {
        double[] picked = new double[count];
        for (int i = 0; i < count; i++) {
            picked[i] = values[rows[i]];
        }
        return new DoubleColumn(picked, count);
    }

    @Override
    public long weight() {
        return 8L * size;
    }

    /** Collects a {@link DoubleColumn}. */
    public static final class Builder implements ColumnBuilder {
        private double[] values;

        public Builder(int capacity) {
            values = new double[capacity];
        }

        public void set(int row, double value) {
            if (row >= values.length) {
                values = Arrays.copyOf(values, 2 * row + 8);
            }
            values[row] = value;
        }

        @Override
        public void setNull(int row) {
            set(row, Double.NaN);
        }

        @Override
        public void copy(int row, Column from, int fromRow) {
            set(row, ((DoubleColumn) from).values[fromRow]);
        }

        @Override
        public void setValue(int row, @Nullable Object value) {
            set(row, value == null ? Double.NaN : ((Number) value).doubleValue());
        }

        @Override
        public DoubleColumn build(int size) {
            return new DoubleColumn(values, size);
        }
    }
}
