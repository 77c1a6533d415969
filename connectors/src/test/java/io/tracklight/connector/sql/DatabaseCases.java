package io.tracklight.connector.sql;

import static io.tracklight.connector.sql.TestDatabase.metadata;
import static io.tracklight.connector.upsert.Buses.bus;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.connector.ReceiverRun;
import io.tracklight.connector.upsert.Buses;
import io.tracklight.connector.upsert.NewestRecordContract;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.geo.Wkt;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.SenderPlan;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds for every kind of database. */
abstract class DatabaseCases {
    final RecordingTask task = new RecordingTask();
    TestDatabase database;

    /** An empty database. */
    abstract TestDatabase open(Path folder) throws Exception;

    @BeforeEach
    void openDatabase(@TempDir Path folder) throws Exception {
        database = open(folder);
    }

    @AfterEach
    void closeDatabase() throws SQLException {
        database.close();
    }

    @Nested
    class ByFeature extends NewestRecordContract {
        @Override
        protected SenderPlan plan(Schema schema) {
            return database.sender("'table': 'buses', 'upsertBy': 'feature'", schema);
        }

        @Override
        protected Map<String, String> stops() throws SQLException {
            return database.rows("SELECT id, stop FROM buses").stream()
                    .map(row -> row.split(",", 2))
                    .collect(Collectors.toMap(row -> row[0], row -> row[1]));
        }

        @Override
        protected String refusedStop() throws SQLException {
            database.run("CREATE TABLE buses (id text PRIMARY KEY, stop text CHECK (stop <> 'refused'), x real, y real,"
                    + " at text, tracklight_order bytea)");
            return "refused";
        }
    }

    @Test
    void tiesAreReadOnceAcrossPagesAndRestartsEvenWhenTheyComeLaterWithASmallerKey() throws Exception {
        database.run(
                "CREATE TABLE t (id text PRIMARY KEY, value integer)",
                "CREATE INDEX ties ON t (value, id)",
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 9000)"
                        + " INSERT INTO t SELECT 'm' || i, 5 FROM n");
        try (ReceiverRun run = database.receiver("'table': 't', 'risingColumn': 'value'", task)) {
            run.awaitLines(1);
            run.restart();
            run.awaitLines(9000);
            database.run("INSERT INTO t VALUES ('a', 5)");
            assertThat(run.awaitLines(9001)).endsWith("a,5");
            run.restart();
            database.run(
                    "INSERT INTO t VALUES ('b', 5), ('c', 6), ('never', NULL)",
                    "UPDATE t SET value = 7 WHERE id = 'a'");
            assertThat(run.awaitLines(9004))
                    .hasSize(9004)
                    .endsWith("b,5", "c,6", "a,7")
                    .doesNotHaveDuplicates();
            assertThat(run.output().eventIds()).doesNotHaveDuplicates();
        }
    }

    @Test
    void replayGivesTheSameEventIdsAndABadRowKeepsItsText() throws Exception {
        database.run(
                "CREATE TABLE t (n integer PRIMARY KEY, id text, value text)",
                "INSERT INTO t VALUES (1, 'before', '0'), (2, 'a', '1'), (3, 'b\"', 'many'), (4, 'c', NULL)");
        String keys = "'table': 't', 'risingColumn': 'N', 'startAt': 2, " + metadata("", "ID TEXT", "value INT32");
        try (ReceiverRun first = database.receiver(keys, RecordingTask.runningOnce());
                ReceiverRun again = database.receiver(keys, RecordingTask.runningOnce())) {
            assertThat(first.finish().lines()).containsExactly("a,1", "c,null");
            assertThat(again.finish().output().eventIds())
                    .isEqualTo(first.output().eventIds());
            assertThat(first.output().rejected())
                    .containsExactly(new RecordingOutput.Rejected(
                            "t N 3",
                            "`value` is not a number",
                            "`many`",
                            "{\"n\":3,\"ID\":\"b\\\"\",\"value\":\"many\"}"));
        }
    }

    @Test
    void tableThatHasStartedOverIsReported() throws Exception {
        database.run("CREATE TABLE t (id integer PRIMARY KEY, value text)", "INSERT INTO t VALUES (50, 'old')");
        try (ReceiverRun run = database.receiver("'table': 't', 'risingColumn': 'id'", task)) {
            run.awaitLines(1);
            database.run("UPDATE t SET id = 1");
            run.until(progress -> !task.warnings().isEmpty());
            assertThat(task.warnings().get(0)).contains("at most 1", "from 50 on", "--fresh");
        }
    }

    @Test
    void whatTheReceiverCannotFindIsNamed() throws Exception {
        try (ReceiverRun run = database.receiver("'table': 't', 'risingColumn': 'id'", task)) {
            assertThatThrownBy(run::finish)
                    .isInstanceOf(IOException.class)
                    .hasMessageEndingWith("there is no such table");
            database.run("CREATE TABLE t (id integer PRIMARY KEY, valeu text)");
            assertThatThrownBy(run::finish)
                    .isInstanceOf(NodeFailure.class)
                    .hasMessageContainingAll("no column `value`", "valeu");
        }
    }

    @Test
    void viewNeedsItsKeyNamed() throws Exception {
        database.run("CREATE VIEW v AS SELECT 1 AS id, 'one' AS value");
        String keys = "'table': 'v', 'risingColumn': 'id'";
        try (ReceiverRun bare = database.receiver(keys, task);
                ReceiverRun keyed = database.receiver(keys + ", 'keyColumns': ['id']", task)) {
            assertThatThrownBy(bare::finish).hasMessageContaining("`keyColumns`");
            assertThat(keyed.awaitLines(1)).containsExactly("1,one");
        }
    }

    @Test
    void everyTypeComesBackAsItWasWrittenAndARepeatIsStoredOnce() throws Exception {
        List<String> fields = List.of(
                "n INT64",
                "flag BOOLEAN",
                "real DOUBLE",
                "at DATETIME",
                "raw LONGBINARY",
                "area GEOMETRY",
                "list ARRAY",
                "extra STRUCT",
                "Text TEXT");
        Schema schema = Schema.of(fields.stream()
                .map(field -> new Field(field.split(" ")[0], FieldType.valueOf(field.split(" ")[1])))
                .toArray(Field[]::new));
        List<Object> full = Batches.row(
                Long.MAX_VALUE,
                true,
                0.1 + 0.2,
                Buses.NOON.plusNanos(1000),
                new byte[] {0, -1},
                Wkt.read("POLYGON ((0 0, 0.30000000000000004 0, 1 1, 0 0))"),
                List.of(1L, "two"),
                Map.of("speed", 7.5),
                "Zürich \"北京\"\n");
        List<Object> empty = Batches.row(1, null, null, null, null, null, null, null, null);
        assertThat(database.send("'table': 't'", schema, empty, full)).isEmpty();
        assertThat(database.send("'table': 't'", schema, empty, full)).isEmpty();

        String keys = "'table': 't', 'risingColumn': 'n', " + metadata("", fields.toArray(String[]::new));
        try (ReceiverRun run = database.receiver(keys, RecordingTask.runningOnce())) {
            List<List<Object>> rows = run.finish().output().rows(schema);
            assertThat(rows).hasSize(2).startsWith(empty);
            assertThat(rows.get(1).toArray()).isEqualTo(full.toArray());
        }
    }

    @Test
    void namesAreQuoted() throws Exception {
        Schema schema = Schema.of(new Field("id", FieldType.TEXT), new Field("a\" text); -- ?", FieldType.TEXT));
        String table = "'table': 'Odd\\'; DROP TABLE x ?'";
        assertThat(database.send(table, schema, Batches.row("a", "b"))).isEmpty();
        assertThat(database.rows("SELECT \"a\"\" text); -- ?\" FROM \"Odd\"\"; DROP TABLE x ?\""))
                .containsExactly("b");
        String keys = table + ", 'risingColumn': 'a\\' text); -- ?', "
                + metadata("", "id TEXT", "id2 TEXT").replace("'source': 'id2'", "'source': 'id'");
        try (ReceiverRun run = database.receiver(keys, task)) {
            assertThat(run.awaitLines(1)).containsExactly("a,a");
        }
    }

    @Test
    void tableThatDoesNotFitStopsTheRunWithTheCure() throws Exception {
        database.run("CREATE TABLE t (id text, stop text, x real, y real)");
        assertThatThrownBy(() -> database.send("'table': 't'", Buses.TIMED, bus("a", "b", 0)))
                .isInstanceOf(NodeFailure.class)
                .hasMessageContainingAll("add \"event_id\" ", ", \"at\" ");
        database.run("ALTER TABLE t ADD event_id text", "ALTER TABLE t ADD at text");
        assertThatThrownBy(() -> database.send("'table': 't'", Buses.TIMED, bus("a", "b", 0)))
                .isInstanceOf(NodeFailure.class)
                .hasMessageContaining("needs a primary key or unique index on the column `event_id`");
    }
}
