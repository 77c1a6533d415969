package io.tracklight.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Bytes, geometries, arrays, structs and values typed at run time. A value is null or a Boolean, Long, Double, String,
 * {@code byte[]}, JTS Geometry, List or Map of these; none is changed once it is here.
 */
public record ObjectColumn(@Nullable Object[] values, int size) implements Column {
    @Override
    public boolean isNull(int row) {
        return values[row] == null;
    }

    @Override
    public @Nullable Object get(int row) {
        return values[row];
    }

    @Override
    public ObjectColumn select(int[] rows, int count) {
        @Nullable Object[] picked = new Object[count];
        for (int i = 0; i < count; i++) {
            picked[i] = values[rows[i]];
        }
        return new ObjectColumn(picked, count);
    }

    @Override
    public long weight() {
        long weight = 0;
        for (int row = 0; row < size; row++) {
            weight += values[row] instanceof byte[] bytes ? bytes.length : 64;
        }
        return weight;
    }

    /** Collects an {@link ObjectColumn}. */
    public static final class Builder implements ColumnBuilder {
        private @Nullable Object[] values;

        public Builder(int capacity) {
            values = new Object[capacity];
        }

        @Override
        public void setNull(int row) {
            setValue(row, null);
        }

        @Override
        public void copy(int row, Column from, int fromRow) {
            setValue(row, from.get(fromRow));
        }

        @Override
        public void setValue(int row, @Nullable Object value) {
            if (row >= values.length) {
                values = Arrays.copyOf(values, 2 * row + 8);
            }
            values[row] = value;
        }

        @Override
        public ObjectColumn build(int size) {
            return new ObjectColumn(values, size);
        }
    }
}
