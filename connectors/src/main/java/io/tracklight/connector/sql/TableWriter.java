package io.tracklight.connector.sql;

import io.tracklight.connector.sql.Table.TableColumn;
import io.tracklight.connector.upsert.FeatureKey;
import io.tracklight.connector.upsert.Newest;
import io.tracklight.connector.upsert.Refusals;
import io.tracklight.data.Batch;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Commits each batch before it returns, so there is nothing left to sync. */
final class TableWriter implements Sender {
    private final Target target;
    private final Database database;
    private final long history;
    private final Connection connection;
    private final PreparedStatement upsert;
    private final Parameters parameters;

    private TableWriter(Target target, long history, Connection connection, TaskContext task) throws SQLException {
        this.target = target;
        this.database = target.database();
        this.history = history;
        this.connection = connection;
        Map<Target.Cell, TableColumn> columns = target.prepare(connection, task);
        upsert = connection.prepareStatement(target.upsert(columns));
        parameters = new Parameters(upsert, target, columns);
    }

    static Sender open(Target target, TaskContext task) throws IOException {
        long history = target.feature() == null ? 0 : task.history();
        try {
            Connection connection = target.database().connect(true);
            try {
                return new TableWriter(target, history, connection, task);
            } catch (SQLException | RuntimeException e) {
                target.database().drop(connection);
                throw e;
            }
        } catch (SQLException e) {
            throw failure(target, e);
        }
    }

    @Override
    public void send(Batch batch, Rejects rejects) throws IOException {
        Refusals refusals = new Refusals();
        FeatureKey feature = target.feature();
        Newest newest = feature == null ? null : new Newest(batch, feature, Integer.MAX_VALUE, history, refusals);
        try {
            write(batch, newest == null ? IntStream.range(0, batch.size()).toArray() : newest.rows(), newest, refusals);
        } catch (SQLException e) {
            throw failure(target, e);
        }
        refusals.passTo(rejects);
    }

    /** Halves the rows until those to blame stand alone, since a failed batch does not tell which they are. */
    private void write(Batch batch, int[] rows, @Nullable Newest newest, Rejects rejects)
            throws SQLException, IOException {
        SQLException refusal = commit(batch, rows, newest);
        if (refusal != null && rows.length > 1) {
            write(batch, Arrays.copyOfRange(rows, 0, rows.length / 2), newest, rejects);
            write(batch, Arrays.copyOfRange(rows, rows.length / 2, rows.length), newest, rejects);
            return;
        }
        for (int row = rows.length == 1 ? rows[0] : Newest.NO_ROW; refusal != null; ) {
            rejects.reject(batch, row, "the database refused the row", Database.words(refusal));
            row = newest == null ? Newest.NO_ROW : newest.insteadOf(row);
            refusal = row == Newest.NO_ROW ? null : commit(batch, new int[] {row}, newest);
        }
    }

    /** Returns why the database has refused the rows, if it has. */
    private @Nullable SQLException commit(Batch batch, int[] rows, @Nullable Newest newest)
            throws SQLException, IOException {
        if (rows.length == 0) {
            return null;
        }
        CompletableFuture<?> watch = watch();
        try {
            for (int row : rows) {
                parameters.add(batch, row, newest);
            }
            upsert.executeBatch();
            connection.commit();
            return null;
        } catch (SQLException e) {
            if (watch.isCompletedExceptionally()) {
                throw new IOException(
                        "cannot write `" + target.table() + "` in " + database
                                + ": it did not answer in time (`timeout`)",
                        e);
            } else if (!database.blamesRow(e)) {
                throw e;
            }
            upsert.clearBatch();
            connection.rollback();
            return e;
        } finally {
            watch.complete(null);
        }
    }

    /** A socket's time-out covers only reads, and a server that has gone silent also blocks writes. */
    private CompletableFuture<?> watch() {
        CompletableFuture<?> watch = new CompletableFuture<>();
        if (database instanceof Postgres && !database.timeout().isZero()) {
            var unused = watch.orTimeout(database.timeout().toMillis(), TimeUnit.MILLISECONDS)
                    .exceptionally(late -> {
                        database.drop(connection);
                        return null;
                    });
        }
        return watch;
    }

    private static IOException failure(Target target, SQLException cause) {
        // Each database has its own words for a missing unique index, and SQLite no code.
        if ("42P10".equals(cause.getSQLState())
                || Database.words(cause).contains("ON CONFLICT clause does not match")) {
            throw new NodeFailure(
                    "the table `" + target.table() + "` needs a primary key or unique index on the column `"
                            + target.key().name() + "`; add one, or name a new table, which will be made",
                    cause);
        }
        return target.database().cannot("write `" + target.table() + "`", cause);
    }

    @Override
    public void close() {
        database.drop(connection);
    }
}
