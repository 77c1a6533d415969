package io.tracklight.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Whole numbers, times, and booleans as 0 and 1.
 *
 * @param nulls which rows have no value; null when all have one
 */
public record LongColumn(long[] values, boolean @Nullable [] nulls, int size) implements Column {
    @Override
    public boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    @Override
    public @Nullable Object get(int row) {
        return isNull(row) ? null : values[row];
    }

    @Override
    public LongColumn select(int[] rows, int count) {
        long[] picked = new long[count];
        for (int i = 0; i < count; i++) {
            picked[i] = values[rows[i]];
        }
        if (nulls == null) {
            return new LongColumn(picked, null, count);
        }
        boolean[] pickedNulls = new boolean[count];
        for (int i = 0; i < count; i++) {
            pickedNulls[i] = nulls[rows[i]];
        }
        return new LongColumn(picked, pickedNulls, count);
    }

    @Override
    public long weight() {
        return 8L * size;
    }

    /** Collects a {@link LongColumn}. */
    public static final class Builder implements ColumnBuilder {
        private long[] values;
        private boolean @Nullable [] nulls;

        public Builder(int capacity) {
            values = new long[capacity];
        }

        public void set(int row, long value) {
            if (row >= values.length) {
                grow(row);
            }
            values[row] = value;
            if (nulls != null) {
                nulls[row] = false;
            }
        }

        @Override
        public void setNull(int row) {
            set(row, 0);
            if (nulls == null) {
                nulls = new boolean[values.length];
            }
            nulls[row] = true;
        }

        @Override
        public void copy(int row, Column from, int fromRow) {
            if (from.isNull(fromRow)) {
                setNull(row);
            } else {
                set(row, ((LongColumn) from).values[fromRow]);
            }
        }

        @Override
        public void setValue(int row, @Nullable Object value) {
            if (value == null) {
                setNull(row);
            } else if (value instanceof Boolean flag) {
                set(row, flag ? 1 : 0);
            } else {
                set(row, ((Number) value).longValue());
            }
        }

        private void grow(int row) {
            values = Arrays.copyOf(values, 2 * row + 8);
            if (nulls != null) {
                nulls = Arrays.copyOf(nulls, values.length);
            }
        }

        @Override
        public LongColumn build(int size) {
            return new LongColumn(values, nulls, size);
        }
    }
}
