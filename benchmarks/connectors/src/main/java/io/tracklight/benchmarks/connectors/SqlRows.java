package io.tracklight.benchmarks.connectors;

import io.tracklight.testkit.database.PostgresServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The SQL nodes beside plain JDBC, with one transaction to 2048 upserts. An address is a JDBC URL. */
final class SqlRows {
    private static final int BATCH = 2048;
    private static final String COLUMNS =
            "id text, time timestamptz, x double precision, y double precision, speed double precision, heading integer";

    private SqlRows() {}

    private abstract static class InDatabase extends Row {
        final boolean postgres;
        private @Nullable PostgresServer server;

        InDatabase(String name, String node, int records) {
            super(name, node, records);
            postgres = name.startsWith("postgres");
        }

        /** Empties the table {@code positions}, which has the fields' columns after those. */
        String newTable(Path folder, String firstColumns) throws Exception {
            if (postgres && server == null) {
                server = new PostgresServer();
            }
            String address = server == null
                    ? "jdbc:sqlite:" + folder.resolve("positions.db") + "?journal_mode=WAL"
                    : PostgresServer.url(server.port(), "fleet") + "&stringtype=unspecified&reWriteBatchedInserts=true";
            try (Connection connection = connect(address);
                    Statement statement = connection.createStatement()) {
                statement.execute("DROP TABLE IF EXISTS positions");
                statement.execute("CREATE TABLE positions (" + firstColumns + ", " + COLUMNS + ")");
                connection.commit();
            }
            return address;
        }

        @Override
        String keys(String address) {
            return "'url': '%s', 'table': 'positions', 'userName': '%s', 'password': '%s'"
                    .formatted(
                            postgres ? address : address.split("\\?")[0], PostgresServer.USER, PostgresServer.PASSWORD);
        }

        @Override
        public void close() {
            if (server != null) {
                server.close();
            }
        }
    }

    private static Connection connect(String address) throws SQLException {
        Connection connection = DriverManager.getConnection(address, PostgresServer.USER, PostgresServer.PASSWORD);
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

    static final class Receiving extends InDatabase {
        Receiving(String name) {
            super(name, "SqlReceiver", 1_000_000);
        }

        @Override
        Stage stage(Positions positions, Path folder) throws Exception {
            String address = newTable(folder, "n integer PRIMARY KEY");
            write(address, "INSERT INTO positions VALUES (?, ?, ?, ?, ?, ?, ?)", positions, record -> record);
            try (Connection connection = connect(address);
                    Statement statement = connection.createStatement()) {
                connection.setAutoCommit(true);
                statement.execute(postgres ? "VACUUM ANALYZE positions" : "ANALYZE");
            }
            return new Stage(address);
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
                ResultSet rows = statement.executeQuery("SELECT * FROM positions ORDER BY n");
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

    static final class Sending extends InDatabase {
        Sending(String name, int records) {
            super(name, "SqlSender", records);
        }

        @Override
        Stage stage(Positions positions, Path folder) throws Exception {
            String address = newTable(folder, "event_id text PRIMARY KEY");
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
