package io.tracklight.data;

import org.jspecify.annotations.Nullable;

/**
 * The values of one field for the rows of a batch.
 *
 * <p>Columns are immutable and shared between threads. They expose their arrays for tight loops: never write to one. An
 * array may be longer than {@link #size()}.
 */
public sealed interface Column permits LongColumn, DoubleColumn, TextColumn, ObjectColumn {
    int size();

    boolean isNull(int row);

    /** The boxed value, for code off the hot path: a Long (booleans and times too), Double, String or object. */
    @Nullable
    Object get(int row);

    /** The first {@code count} of those rows, which may repeat and come in any order. */
    Column select(int[] rows, int count);

    /** About how much memory the values take. */
    long weight();
}
