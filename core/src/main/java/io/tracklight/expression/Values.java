package io.tracklight.expression;

import io.tracklight.data.Column;
import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.FieldType;
import io.tracklight.data.LongColumn;
import io.tracklight.data.TextColumn;
import org.jspecify.annotations.Nullable;

/**
 * A value for each row: a column, or one constant for all. Row r is at {@code r & mask}, so one loop serves both and a
 * constant is never repeated.
 */
record Values(Column column, int mask) {
    static Values of(Column column) {
        return new Values(column, -1);
    }

    static Values constant(FieldType type, @Nullable Object value) {
        ColumnBuilder builder = ColumnBuilder.of(type, 1);
        builder.setValue(0, value);
        return new Values(builder.build(1), 0);
    }

    Column toColumn(int size) {
        return mask == 0 ? column.select(new int[size], size) : column;
    }

    /** Numbers of either kind as doubles. */
    Values asDoubles() {
        return new Values(DoubleColumn.of(column), mask);
    }

    boolean isNull(int row) {
        return column.isNull(row & mask);
    }

    @Nullable
    Object get(int row) {
        return column.get(row & mask);
    }

    /** For whole numbers, times and booleans; quicker in a loop than {@link #isNull}. */
    boolean hasLong(int row) {
        return !((LongColumn) column).isNull(row & mask);
    }

    long longAt(int row) {
        return ((LongColumn) column).values()[row & mask];
    }

    /** Null counts as false. */
    boolean isTrue(int row) {
        return hasLong(row) && longAt(row) != 0;
    }

    /** NaN for null. */
    double doubleAt(int row) {
        return ((DoubleColumn) column).values()[row & mask];
    }

    byte[] bytes() {
        return ((TextColumn) column).bytes();
    }

    int start(int row) {
        return ((TextColumn) column).start(row & mask);
    }

    /** In bytes; -1 for null. */
    int length(int row) {
        return ((TextColumn) column).length(row & mask);
    }
}
