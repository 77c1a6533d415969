package io.tracklight.connector.sql;

import static java.util.Objects.requireNonNull;

import io.tracklight.connector.sql.Table.TableColumn;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.TaskContext;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Passes over a table in the order of the rising column and the key. Each page is a short transaction of its own, so a
 * stream that is held back locks nothing. For one thread, except {@link #close}.
 */
final class TableScan implements AutoCloseable {
    private static final int FIRST_FETCH_ROWS = 256;
    private static final int MOST_FETCH_ROWS = 2048;
    private static final int PAGE_BYTES = 2 << 20;

    /** The greatest rising value, and how many rows have it. */
    private record Top(Object value, long rows) {}

    private final Query query;
    private final TaskContext task;
    private volatile @Nullable Session session;
    private volatile boolean closed;

    /** The top of the last whole pass. */
    private @Nullable Top passed;

    TableScan(Query query, TaskContext task) {
        this.query = query;
        this.task = task;
    }

    /**
     * Begins a pass, which ends at the value that is the greatest now.
     *
     * @param from the least value to read; null for all
     * @param resuming whether a row had that value
     */
    Page first(@Nullable Object from, boolean resuming) throws SQLException, InterruptedException {
        try {
            Session open = open();
            Top top = open.findTop();
            if (top == null || top.equals(passed)) {
                return new Page(List.of(), open.rows, true);
            }
            open.top = top;
            if (open.transactions != null) {
                open.transactions.outwait();
            }
            Page page = open.fetch(
                    from == null ? "" : open.rising + " >= ? AND ", from == null ? List.of() : List.of(from));
            if (page.rows().isEmpty() && resuming) {
                task.warn("`" + query.rising() + "` of `" + query.table() + "` is at most " + top.value
                        + " now, and only rows from " + from
                        + " on are read; if it has started over, run with --fresh");
            }
            return page;
        } catch (SQLException e) {
            disconnect();
            throw e;
        }
    }

    /** Goes on after a page that was not the last. */
    Page next() throws SQLException {
        try {
            Session open = open();
            List<Object> last = open.lastOrder;
            return open.fetch("(" + open.order + ") > (" + Table.placeholders(last.size()) + ") AND ", last);
        } catch (SQLException e) {
            disconnect();
            throw e;
        }
    }

    private Session open() throws SQLException {
        Session open = session;
        if (open == null) {
            Connection connection = query.database().connect(false);
            try {
                session = open = new Session(connection);
            } finally {
                if (open == null || closed) {
                    query.database().drop(connection);
                }
            }
        }
        return open;
    }

    private void disconnect() {
        Session open = session;
        session = null;
        if (open != null) {
            query.database().drop(open.connection);
        }
    }

    @Override
    public void close() {
        closed = true;
        disconnect();
    }

    /** One connection, and the table as it found it. */
    private final class Session {
        final Connection connection;
        final String table;
        final String rising;
        final String order;
        final RowText rows;
        final @Nullable OpenTransactions transactions;

        @Nullable
        Top top;

        List<Object> lastOrder = List.of();

        Session(Connection connection) throws SQLException {
            this.connection = connection;
            Table found = Table.read(query.database(), query.table(), connection);
            if (!found.exists()) {
                throw new SQLException("there is no such table");
            }
            TableColumn risingColumn = column(found, query.rising());
            List<TableColumn> ordering = Stream.concat(Stream.of(risingColumn), keys(found).stream())
                    .distinct()
                    .toList();
            table = found.sql();
            rising = risingColumn.sql();
            order = Table.list(ordering);
            rows = new RowText(query, found, ordering);
            transactions = query.database() instanceof Postgres
                    ? new OpenTransactions(connection, found, risingColumn, query.maxCommitWait(), task)
                    : null;
        }

        private TableColumn column(Table found, String name) {
            return query.database() instanceof Sqlite && name.equalsIgnoreCase("rowid")
                    ? found.find(name).orElse(new TableColumn("rowid", "integer", 0))
                    : found.require(name);
        }

        private List<TableColumn> keys(Table found) throws SQLException {
            if (!query.keys().isEmpty()) {
                return query.keys().stream().map(name -> column(found, name)).toList();
            } else if (!found.primaryKey().isEmpty()) {
                return found.primaryKey();
            } else if (query.database() instanceof Sqlite && !isView()) {
                return List.of(column(found, "rowid"));
            }
            throw new NodeFailure(
                    "`" + query.table() + "` has no primary key; name the columns that tell its rows apart"
                            + " in `keyColumns`, which may be `" + query.rising() + "` itself if that is unique");
        }

        private boolean isView() throws SQLException {
            try (PreparedStatement statement =
                            prepare("SELECT 1 FROM pragma_table_list(?) WHERE type = 'view'", List.of(query.table()));
                    ResultSet answer = statement.executeQuery()) {
                return answer.next();
            }
        }

        @Nullable
        Top findTop() throws SQLException {
            String greatest = "SELECT " + rising + " FROM " + table + " WHERE " + rising + " IS NOT NULL ORDER BY "
                    + rising + " DESC LIMIT 1";
            Top found;
            try (PreparedStatement statement = prepare(
                            "SELECT (" + greatest + "), count(*) FROM " + table + " WHERE " + rising + " = (" + greatest
                                    + ")",
                            List.of());
                    ResultSet answer = statement.executeQuery()) {
                answer.next();
                Object value = rows.risingValue(answer);
                found = value == null ? null : new Top(value, answer.getLong(2));
            }
            connection.commit();
            return found;
        }

        Page fetch(String after, List<Object> values) throws SQLException {
            List<Object> bounds = new ArrayList<>(values);
            bounds.add(requireNonNull(top).value);
            List<@Nullable Object[]> fetched = new ArrayList<>();
            long bytes = 0;
            boolean isFull = false;
            try (PreparedStatement statement = prepare(
                    "SELECT " + rows.selectList() + " FROM " + table + " WHERE " + after + rising + " <= ? ORDER BY "
                            + order + " LIMIT " + Page.MOST_ROWS,
                    bounds)) {
                statement.setFetchSize(FIRST_FETCH_ROWS);
                try (ResultSet result = statement.executeQuery()) {
                    while (!isFull && result.next()) {
                        @Nullable Object[] cells = rows.cells(result);
                        fetched.add(cells);
                        bytes += RowText.weight(cells);
                        if (fetched.size() == FIRST_FETCH_ROWS) {
                            // Now that the rows' size is known, fewer round trips can bring the rest.
                            long fitting = (long) FIRST_FETCH_ROWS * PAGE_BYTES / bytes;
                            result.setFetchSize((int) Math.max(1, Math.min(fitting, MOST_FETCH_ROWS)));
                        }
                        isFull = fetched.size() == Page.MOST_ROWS
                                || (fetched.size() >= FIRST_FETCH_ROWS && bytes >= PAGE_BYTES);
                    }
                }
            }
            connection.commit();
            if (isFull) {
                lastOrder = rows.orderOf(fetched.get(fetched.size() - 1));
            } else {
                passed = top;
            }
            return new Page(fetched, rows, !isFull);
        }

        private PreparedStatement prepare(String sql, List<Object> values) throws SQLException {
            PreparedStatement statement = connection.prepareStatement(sql);
            for (int i = 0; i < values.size(); i++) {
                statement.setObject(i + 1, values.get(i));
            }
            return statement;
        }
    }
}
