package io.tracklight.connector.sql;

import io.tracklight.data.Bytes;
import io.tracklight.format.Problem;
import java.util.HashMap;
import java.util.Map;

/** Rows that one query has fetched, in order. One thread fills it, and then hands it to another. */
final class Page {
    static final int MOST_ROWS = 8192;

    /** The rows as JSON objects, one after another. */
    final Bytes text;

    final int[] ends;

    /** Each row's value in the rising column, and the hash of its key. */
    final Object[] values;

    final long[] keys;

    /** By row, for the few that cannot be records. */
    final Map<Integer, Problem> problems = new HashMap<>();

    int size;

    /** Whether the pass over the table ends with it. */
    boolean isLast = true;

    Page(int rows, int bytes) {
        text = new Bytes(bytes);
        ends = new int[rows];
        values = new Object[rows];
        keys = new long[rows];
    }

    int start(int row) {
        return row == 0 ? 0 : ends[row - 1];
    }
}
