package io.tracklight.connector.sql;

import io.tracklight.connector.ReceiverRun;
import io.tracklight.data.Schema;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.Sender;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.TaskContext;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.Downstream;
import io.tracklight.testkit.contract.Upstream;
import io.tracklight.testkit.net.Link;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A test's own connection to a database, and the keys by which a node reaches the same one. */
record TestDatabase(Connection connection, String keys) implements AutoCloseable {
    static TestDatabase sqlite(Path folder) throws SQLException {
        Path file = folder.resolve("a fleet?.db");
        TestDatabase database = new TestDatabase(
                DriverManager.getConnection("jdbc:sqlite:" + file.toUri()), "'url': 'sqlite:" + file + "'");
        database.run("PRAGMA journal_mode = WAL", "PRAGMA busy_timeout = 30000", "PRAGMA synchronous = OFF");
        return database;
    }

    void run(String... statements) throws SQLException {
        for (String sql : statements) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        }
    }

    /** Each row with commas between its values. */
    List<String> rows(String query) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                List<String> values = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    values.add(result.getString(column));
                }
                rows.add(String.join(",", values));
            }
        }
        return rows;
    }

    SenderPlan sender(String more, Schema schema) {
        return Planning.here().sender(new SqlSender(), json(more), schema).plan();
    }

    /** Sends one batch, and returns the dead letters. */
    List<RecordingOutput.Rejected> send(String more, Schema schema, List<?>... rows) throws IOException {
        RecordingOutput output = new RecordingOutput();
        try (Sender sender = sender(more, schema).factory().open(new RecordingTask())) {
            sender.send(Batches.of(schema, rows), output);
        }
        return output.rejected();
    }

    /** Reads the text columns {@code id} and {@code value}, unless the keys give other {@code metadata}. */
    ReceiverRun receiver(String more, TaskContext task) throws IOException {
        String metadata = more.contains("'metadata'") ? "" : ", " + metadata("", "id TEXT", "value TEXT");
        ReceiverPlan plan = Planning.here()
                .withInterval(Duration.ofMillis(5))
                .receiver(new SqlReceiver(), json(more + metadata))
                .plan();
        return new ReceiverRun(plan, task, Map.of());
    }

    /** Takes fields as a source and a type. */
    static String metadata(String more, String... fields) {
        return Stream.of(fields)
                .map(field -> field.split(" "))
                .map(field -> "{'name': '" + field[0].replace('.', '_') + "', 'source': '" + field[0] + "', 'nType': '"
                        + field[1] + "'}")
                .collect(Collectors.joining(", ", "'metadata': {" + more + "'fieldInfos': [", "]}"));
    }

    private String json(String more) {
        return ("{" + keys + ", " + more + "}").replace('\'', '"');
    }

    /** A table of its own for the receivers' contract. */
    Upstream upstream(Optional<Link> link) throws SQLException {
        String serial = keys.contains("sqlite") ? "integer" : "serial";
        run("CREATE TABLE lines (n " + serial + " PRIMARY KEY, id text, value text, size text)");
        return new Upstream() {
            @Override
            public String keys() {
                return keys + ", 'table': 'lines', 'risingColumn': 'n', "
                        + metadata("", "id TEXT", "value TEXT", "size INT32");
            }

            @Override
            public Optional<Link> link() {
                return link;
            }

            @Override
            public void publish(List<String> lines) throws SQLException {
                connection.setAutoCommit(false);
                try (PreparedStatement insert =
                        connection.prepareStatement("INSERT INTO lines (id, value, size) VALUES (?, ?, ?)")) {
                    for (String line : lines) {
                        insert.setString(1, line.split(",")[0]);
                        insert.setString(2, line.split(",")[1]);
                        insert.setString(3, line.equals(badLine()) ? "large" : "7");
                        insert.addBatch();
                    }
                    insert.executeBatch();
                }
                connection.setAutoCommit(true);
            }

            @Override
            public boolean redelivers() {
                return true;
            }
        };
    }

    /** A table of its own for the senders' contract. */
    Downstream downstream(Optional<Link> link) throws SQLException {
        run("CREATE TABLE lines (event_id text PRIMARY KEY, id text, value text CHECK (value <> 'refused'))");
        return new Downstream() {
            @Override
            public String keys() {
                return keys + ", 'table': 'lines'";
            }

            @Override
            public Optional<Link> link() {
                return link;
            }

            @Override
            public List<String> received() throws SQLException {
                return rows("SELECT id, value FROM lines");
            }

            @Override
            public boolean keepsOrder() {
                return false;
            }

            @Override
            public int mostBytesHeld() {
                return 1 << 20;
            }

            @Override
            public Optional<String> refusedValue() {
                return Optional.of("refused");
            }
        };
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
