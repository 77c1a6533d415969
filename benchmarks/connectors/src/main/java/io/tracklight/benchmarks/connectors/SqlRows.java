package io.tracklight.benchmarks.connectors;

import io.tracklight.node.Intake;
import io.tracklight.testkit.database.PostgresServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The SQL nodes beside plain JDBC, with one transaction to a batch of upserts. An address is {@code JDBC-URL#TABLE}. */
final class SqlRows {
    private static final int BATCH = Intake.MAX_RECORDS;
    private static final String COLUMNS =
            "id text, time timestamptz, x double precision, y double precision, speed double precision, heading integer";

    private SqlRows() {}

    static List<Row> rows() {
        Server<PostgresServer> postgres = new Server<>(folder -> new PostgresServer());
        return List.of(
                new Receiving("sqlite-in", 3_000_000, null),
                new Sending("sqlite-out", 1_400_000, null),
                new Receiving("postgres-in", 4_000_000, postgres),
                new Sending("postgres-out", 600_000, postgres));
    }

    private abstract static class InDatabase extends Row {
        final boolean postgres;
        private final @Nullable Server<PostgresServer> server;

        /** Without a server it is SQLite. */
        InDatabase(String name, String node, int records, @Nullable Server<PostgresServer> server) {
            super(name, node, records);
            this.server = server;
            postgres = server != null;
        }

        /** Returns the address of an empty table, which has the fields' columns after that one. */
        String newTable(Path folder, String table, String firstColumn) throws Exception {
            String url = server == null
                    ? "jdbc:sqlite:" + folder.resolve(table + ".db") + "?journal_mode=WAL"
                    : PostgresServer.url(server.beside(folder).port(), "fleet")
                            + "&stringtype=unspecified&reWriteBatchedInserts=true";
            String address = url + "#" + table;
            execute(
                    address,
                    "DROP TABLE IF EXISTS " + table,
                    "CREATE TABLE " + table + " (" + firstColumn + ", " + COLUMNS + ")");
            return address;
        }

        @Override
        String keys(String address) {
            return "'url': '%s', 'table': '%s', 'userName': '%s', 'password': '%s'"
                    .formatted(
                            postgres ? url(address) : address.split("\\?")[0],
                            table(address),
                            PostgresServer.USER,
                            PostgresServer.PASSWORD);
        }

        @Override
        @Nullable
        Server<?> server() {
            return server;
        }
    }

    private static String url(String address) {
        return address.substring(0, address.lastIndexOf('#'));
    }

    private static String table(String address) {
        return address.substring(address.lastIndexOf('#') + 1);
    }

    private static void execute(String address, String... statements) throws SQLException {
        try (Connection connection = connect(address);
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(true);
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    private static Connection connect(String address) throws SQLException {
        Connection connection = DriverManager.getConnection(url(address), PostgresServer.USER, PostgresServer.PASSWORD);
        connection.setAutoCommit(false);
        return connection;
    }

    /** Each object's values, parsed once. */
    private static Object[][] values(Positions positions) {
        return IntStream.range(0, Positions.OBJECTS)
                .mapToObj(object -> positions.line(object).split(","))
                .map(cells -> new Object[] {
                    cells[0],
                    cells[1],
                    Double.valueOf(cells[2]),
                    Double.valueOf(cells[3]),
                    Double.valueOf(cells[4]),
                    Long.valueOf(cells[5])
                })
                .toArray(Object[][]::new);
    }

    /** Runs a statement that takes a key and then the fields, once for each record. */
    private static long write(String address, String sql, Positions positions, IntFunction<Object> key)
            throws SQLException {
        Object[][] values = values(positions);
        try (Connection connection = connect(address);
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int record = 1; record <= positions.count(); record++) {
                statement.setObject(1, key.apply(record));
                Object[] row = values[record % values.length];
                for (int i = 0; i < row.length; i++) {
                    statement.setObject(i + 2, row[i]);
                }
                statement.addBatch();
                if (record % BATCH == 0 || record == positions.count()) {
                    statement.executeBatch();
                    connection.commit();
                }
            }
        }
        return positions.count();
    }

    private static final class Receiving extends InDatabase {
        Receiving(String name, int records, @Nullable Server<PostgresServer> server) {
            super(name, "SqlReceiver", records, server);
        }

        @Override
        Stage stage(Positions positions, Path folder) throws Exception {
            String table = "positions_" + positions.count();
            String address = newTable(folder, table, "n integer PRIMARY KEY");
            write(
                    address,
                    "INSERT INTO " + table + " VALUES (?, ?, ?, ?, ?, ?, ?)",
                    new Positions(Positions.OBJECTS),
                    record -> record);
            // The database copies rows much faster than a client can send them.
            for (int rows = Positions.OBJECTS; rows < positions.count(); rows *= 2) {
                execute(
                        address,
                        "INSERT INTO %1$s SELECT n + %2$s, id, time, x, y, speed, heading FROM %1$s WHERE n <= %3$s ORDER BY n"
                                .formatted(table, rows, positions.count() - rows));
            }
            execute(address, postgres ? "VACUUM ANALYZE " + table : "ANALYZE");
            return Stage.lasting(address);
        }

        @Override
        String keys(String address) {
            return super.keys(address) + ", 'risingColumn': 'n', 'metadata': "
                    + Positions.METADATA.replaceAll("'source': '\\d', ", "");
        }

        @Override
        long bareLoop(String address, Positions positions) throws SQLException {
            long received = 0;
            try (Connection connection = connect(address);
                    Statement statement = connection.createStatement()) {
                statement.setFetchSize(BATCH);
                ResultSet rows = statement.executeQuery("SELECT * FROM " + table(address) + " ORDER BY n");
                while (rows.next()) {
                    boolean whole = true;
                    for (int column = 1; column <= 7; column++) {
                        whole &= (postgres ? rows.getBytes(column) : rows.getObject(column)) != null;
                    }
                    received += whole ? 1 : 0;
                }
            }
            return received;
        }
    }

    private static final class Sending extends InDatabase {
        Sending(String name, int records, @Nullable Server<PostgresServer> server) {
            super(name, "SqlSender", records, server);
        }

        @Override
        Stage stage(Positions positions, Path folder) throws Exception {
            String address = newTable(folder, "positions", "event_id text PRIMARY KEY");
            return new Stage(address, () -> {
                try (Connection connection = connect(address);
                        Statement statement = connection.createStatement();
                        ResultSet count = statement.executeQuery("SELECT count(*) FROM positions")) {
                    positions.requireArrived(count.next() ? count.getLong(1) : 0);
                } catch (SQLException e) {
                    throw new IOException(e);
                }
            });
        }

        @Override
        long bareLoop(String address, Positions positions) throws SQLException {
            return write(
                    address,
                    "INSERT INTO positions VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (event_id) DO UPDATE SET"
                            + " id = excluded.id, time = excluded.time, x = excluded.x, y = excluded.y,"
                            + " speed = excluded.speed, heading = excluded.heading",
                    positions,
                    Positions::eventId);
        }
    }
}
