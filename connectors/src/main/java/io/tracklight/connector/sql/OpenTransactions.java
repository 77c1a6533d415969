package io.tracklight.connector.sql;

import io.tracklight.connector.sql.Table.TableColumn;
import io.tracklight.node.TaskContext;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Waits for the transactions of PostgreSQL that may have drawn a rising value and not committed it yet. Once all that
 * were open when the greatest value was read have ended, no row below that value can appear. Any user may see the locks
 * that show them.
 */
final class OpenTransactions {
    private static final Duration WARN_AFTER = Duration.ofSeconds(10);
    private static final long LONGEST_PAUSE_MILLIS = 200;

    /** {@code now()} is when a transaction began, so one that has written nothing yet counts too. */
    private static final String ALL = """
            SELECT virtualtransaction, pid FROM pg_locks JOIN pg_stat_activity USING (pid)
            WHERE locktype = 'virtualxid' AND datname = current_database() AND usesysid IS NOT NULL
              AND application_name <> ?""";

    /** A statement locks its table before it draws a number. Behind a view or partitions, any table may be the one. */
    private static final String WRITERS = """
            SELECT virtualtransaction, pid FROM pg_locks, pg_class own
            WHERE own.oid = to_regclass(?) AND mode IN ('RowExclusiveLock', 'ShareRowExclusiveLock', 'ExclusiveLock')
              AND locktype = 'relation' AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
              AND (relation = own.oid OR own.relkind <> 'r' OR own.relhassubclass OR own.relispartition
                OR relation IN (SELECT objid FROM pg_depend JOIN pg_class ON pg_class.oid = objid
                                WHERE refobjid = own.oid AND relkind = 'S'))""";

    private final Connection connection;
    private final String table;
    private final PreparedStatement query;
    private final @Nullable Duration limit;
    private final TaskContext task;

    /** Those that were given up on, and are not waited for again. */
    private final Set<String> overdue = new HashSet<>();

    OpenTransactions(Connection connection, Table table, TableColumn rising, @Nullable Duration limit, TaskContext task)
            throws SQLException {
        this.connection = connection;
        this.table = table.name();
        this.limit = limit;
        this.task = task;
        query = connection.prepareStatement(rising.isTime() ? ALL : WRITERS);
        query.setString(1, rising.isTime() ? Postgres.READER_NAME : table.sql());
        try (Statement statement = connection.createStatement();
                ResultSet standby = statement.executeQuery("SELECT 1 WHERE pg_is_in_recovery()")) {
            if (standby.next()) {
                task.warn("the server is a standby, which cannot see open transactions, so rows that commit late may be"
                        + " missed; read from the primary");
            }
        }
    }

    void outwait() throws SQLException, InterruptedException {
        long start = System.nanoTime();
        Map<String, Integer> open = list();
        overdue.retainAll(open.keySet());
        open.keySet().removeAll(overdue);
        for (long pause = 2; !open.isEmpty(); pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
            Duration waited = Duration.ofNanos(System.nanoTime() - start);
            String which = "the open transaction of PostgreSQL's process " + Collections.min(open.values());
            if (limit != null && waited.compareTo(limit) >= 0) {
                task.warn("`maxCommitWait` is over for " + which + "; rows that it adds to `" + table
                        + "` may be missed");
                overdue.addAll(open.keySet());
                return;
            } else if (waited.compareTo(WARN_AFTER) >= 0) {
                task.warn("new rows of `" + table + "` wait for " + which
                        + ", which may add earlier ones; end it, or set `maxCommitWait`");
            }
            Thread.sleep(pause);
            open.keySet().retainAll(list().keySet());
        }
    }

    /** The process of each transaction. */
    private Map<String, Integer> list() throws SQLException {
        Map<String, Integer> open = new HashMap<>();
        try (ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                open.put(rows.getString(1), rows.getInt(2));
            }
        }
        connection.commit();
        return open;
    }
}
