package io.tracklight.connector.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows that one query has fetched, in order, as the driver gave them. The thread that takes the page turns them into
 * text, so that the server can already work on the next.
 *
 * @param isLast whether the pass over the table ends with it
 */
record Page(List<@Nullable Object[]> rows, RowText text, boolean isLast) {
    static final int MOST_ROWS = 8192;
}
