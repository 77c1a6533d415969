package io.tracklight.data;

import org.jspecify.annotations.Nullable;

/**
 * Collects one column. Every row below the final size must be set; a row may be set again, so a record that turns out
 * bad is simply written over. A builder grows as needed, and hands its arrays to the column: build once.
 */
public sealed interface ColumnBuilder
        permits LongColumn.Builder, DoubleColumn.Builder, TextColumn.Builder, ObjectColumn.Builder {
    static ColumnBuilder of(FieldType type, int capacity) {
        return switch (type.storage()) {
            case LONG -> new LongColumn.Builder(capacity);
            case DOUBLE -> new DoubleColumn.Builder(capacity);
            case TEXT -> new TextColumn.Builder(capacity);
            case OBJECT -> new ObjectColumn.Builder(capacity);
        };
    }

    /** A builder of that column's kind. */
    static ColumnBuilder like(Column column, int capacity) {
        if (column instanceof LongColumn) {
            return new LongColumn.Builder(capacity);
        } else if (column instanceof DoubleColumn) {
            return new DoubleColumn.Builder(capacity);
        }
        return column instanceof TextColumn ? new TextColumn.Builder(capacity) : new ObjectColumn.Builder(capacity);
    }

    void setNull(int row);

    /** Sets a value from a column of this builder's kind. */
    void copy(int row, Column from, int fromRow);

    /** Sets a boxed value, as {@link Column#get} returns it. */
    void setValue(int row, @Nullable Object value);

    Column build(int size);
}
