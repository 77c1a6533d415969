package io.tracklight.expression;

import io.tracklight.data.Column;
import io.tracklight.data.LongColumn;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One evaluation: the input, the rows whose values are wanted, and the rows that have failed. A term may compute a row
 * that is not wanted where that is cheaper than asking; such a row cannot fail, and its value means nothing.
 */
final class Frame {
    private record Failure(String reason, String detail) {}

    private final IntFunction<Column> columns;
    private final int size;
    private final boolean @Nullable [] wanted;
    private final Map<Integer, Failure> failures;

    Frame(IntFunction<Column> columns, int size) {
        this(columns, size, null, new TreeMap<>());
    }

    private Frame(IntFunction<Column> columns, int size, boolean @Nullable [] wanted, Map<Integer, Failure> failures) {
        this.columns = columns;
        this.size = size;
        this.wanted = wanted;
        this.failures = failures;
    }

    /** For a term that reads no field. */
    static Frame ofConstants() {
        return new Frame(List.<Column>of()::get, 1);
    }

    int size() {
        return size;
    }

    Column column(int column) {
        return columns.apply(column);
    }

    boolean wants(int row) {
        return wanted == null || wanted[row];
    }

    /** A copy, to narrow down for {@link #only}. */
    boolean[] wantedRows() {
        boolean[] rows = new boolean[size];
        for (int row = 0; row < size; row++) {
            rows[row] = wants(row);
        }
        return rows;
    }

    /** The frame of a branch that those rows take. It follows later changes to the array. */
    Frame only(boolean[] rows) {
        return new Frame(columns, size, rows, failures);
    }

    /** Wraps 0s and 1s, or other whole numbers without nulls. */
    Values longs(long[] values) {
        return Values.of(new LongColumn(values, null, size));
    }

    /** A row keeps its first failure. */
    void fail(int row, String reason, String detail) {
        if (wants(row)) {
            failures.putIfAbsent(row, new Failure(reason, Reporter.brief(detail)));
        }
    }

    boolean hasFailures() {
        return !failures.isEmpty();
    }

    void report(Expression.Failures to) {
        failures.forEach((row, failure) -> to.fail(row, failure.reason(), failure.detail()));
    }
}
