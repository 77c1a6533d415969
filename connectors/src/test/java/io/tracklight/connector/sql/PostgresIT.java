package io.tracklight.connector.sql;

import static io.tracklight.connector.sql.TestDatabase.metadata;
import static io.tracklight.connector.upsert.Buses.bus;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tracklight.connector.ReceiverRun;
import io.tracklight.connector.upsert.Buses;
import io.tracklight.data.Batch;
import io.tracklight.geo.Wkt;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Sender;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.Downstream;
import io.tracklight.testkit.contract.ReceiverContract;
import io.tracklight.testkit.contract.SenderContract;
import io.tracklight.testkit.contract.Upstream;
import io.tracklight.testkit.database.PostgresServer;
import io.tracklight.testkit.net.TcpProxy;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class PostgresIT {
    private static final AtomicInteger SCHEMAS = new AtomicInteger();
    private static PostgresServer server;

    private final List<TestDatabase> opened = new ArrayList<>();

    @BeforeAll
    static void start() throws Exception {
        server = PostgresServer.startOrSkip();
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
    }

    @AfterEach
    void disconnect() throws SQLException {
        for (TestDatabase database : opened) {
            database.close();
        }
    }

    /** An empty schema, which nodes reach through that port. */
    private TestDatabase newSchema(String database, int port) throws SQLException {
        String schema = "s" + SCHEMAS.incrementAndGet();
        TestDatabase made = connect(database, port, schema);
        made.run("CREATE SCHEMA " + schema);
        return made;
    }

    private TestDatabase connect(String database, int port, String schema) throws SQLException {
        TestDatabase made = new TestDatabase(
                server.connect(database),
                "'url': '" + PostgresServer.url(port, database) + "&currentSchema=" + schema + ",public', "
                        + "'userName': 'fleet', 'password': '" + PostgresServer.PASSWORD + "'");
        opened.add(made);
        made.run("SET search_path = " + schema + ", public");
        return made;
    }

    @Nested
    class Cases extends DatabaseCases {
        @Override
        TestDatabase open(Path folder) throws SQLException {
            return newSchema("fleet", server.port());
        }

        private TestDatabase inTransaction(String first) throws SQLException {
            TestDatabase slow = connect("fleet", server.port(), "s" + SCHEMAS.get());
            slow.run("BEGIN", first);
            return slow;
        }

        /** Polls until the receiver has been seen to look at the locks a few times. */
        private void untilItWaits(ReceiverRun run) {
            Set<String> looks = new HashSet<>();
            run.until(progress -> {
                try {
                    looks.addAll(database.rows("SELECT query_start FROM pg_stat_activity"
                            + " WHERE application_name = 'Tracklight reader' AND pid <> pg_backend_pid()"));
                } catch (SQLException e) {
                    throw new IllegalStateException(e);
                }
                return looks.size() > 6;
            });
        }

        @Test
        void serialNumberThatCommitsLateIsWaitedFor() throws Exception {
            database.run("CREATE TABLE t (id serial PRIMARY KEY, value text)");
            TestDatabase slow = inTransaction("INSERT INTO t (value) VALUES ('slow')");
            inTransaction("SELECT 'a mere reader holds nothing up' FROM t");
            database.run("INSERT INTO t (value) VALUES ('quick')");
            try (ReceiverRun run = database.receiver("'table': 't', 'risingColumn': 'id'", task)) {
                untilItWaits(run);
                assertThat(run.lines()).isEmpty();
                slow.run("COMMIT");
                assertThat(run.awaitLines(2)).containsExactly("1,slow", "2,quick");
            }
        }

        @Test
        void transactionThatHasWrittenNothingYetIsWaitedForByATimeColumn() throws Exception {
            database.run("CREATE TABLE t (id text PRIMARY KEY, value text, at timestamptz DEFAULT now())");
            TestDatabase slow = inTransaction("SELECT 1");
            database.run("INSERT INTO t VALUES ('b', 'quick')");
            try (ReceiverRun run = database.receiver("'table': 't', 'risingColumn': 'at'", task)) {
                untilItWaits(run);
                slow.run("INSERT INTO t VALUES ('a', 'slow')", "COMMIT");
                assertThat(run.awaitLines(2)).containsExactly("a,slow", "b,quick");
            }
        }

        @Test
        void maxCommitWaitGivesUpWithAWarning() throws Exception {
            database.run("CREATE TABLE t (id serial PRIMARY KEY, value text)");
            inTransaction("INSERT INTO t (value) VALUES ('never')");
            database.run("INSERT INTO t (value) VALUES ('quick')");
            try (ReceiverRun run = database.receiver("'table': 't', 'risingColumn': 'id', 'maxCommitWait': 50", task)) {
                assertThat(run.awaitLines(1)).containsExactly("2,quick");
                assertThat(task.warnings()).singleElement().asString().contains("may be missed");
            }
        }

        @Test
        void writersThatOverlapLoseNoRowAndKeepTheOrder() throws Exception {
            database.run("CREATE TABLE t (id serial PRIMARY KEY, value text)");
            SplittableRandom random = new SplittableRandom(4);
            List<TestDatabase> writers =
                    List.of(inTransaction("SELECT 1"), inTransaction("SELECT 1"), inTransaction("SELECT 1"));
            try (ReceiverRun run = database.receiver("'table': 't', 'risingColumn': 'id', 'interval': 0", task)) {
                for (int i = 0; i < 150; i++) {
                    writers.get(random.nextInt(3)).run("INSERT INTO t (value) VALUES ('v')");
                    if (random.nextInt(3) == 0) {
                        writers.get(random.nextInt(3)).run(random.nextInt(5) == 0 ? "ROLLBACK" : "COMMIT", "BEGIN");
                        run.poll(100);
                    }
                }
                for (TestDatabase writer : writers) {
                    writer.run("COMMIT");
                }
                List<String> all = database.rows("SELECT id, value FROM t ORDER BY id");
                assertThat(run.awaitLines(all.size())).isEqualTo(all);
            }
        }

        @Test
        void nativeTypesAreReadWhateverTheStreamsTimeFormat() throws Exception {
            database.run(
                    "CREATE TABLE t (id uuid PRIMARY KEY, n numeric, at timestamp, extra jsonb, tags text[], g geography)",
                    "INSERT INTO t VALUES (gen_random_uuid(), 1.50, '2026-05-01 20:00', '{\"speed\": 7}', '{a,b}', 'POINT(1 2)')");
            String keys = "'table': 't', 'risingColumn': 'n', "
                    + metadata(
                            "'dateTimeFormat': 'dd/MM/yyyy HH:mm', 'timeZone': 'Asia/Shanghai', ",
                            "n DOUBLE",
                            "at DATETIME",
                            "extra.speed INT32",
                            "tags ARRAY",
                            "g GEOMETRY");
            try (ReceiverRun run = database.receiver(keys, RecordingTask.runningOnce())) {
                Batch batch = run.finish().output().batches().stream()
                        .filter(each -> each.size() > 0)
                        .findFirst()
                        .orElseThrow();
                assertThat(IntStream.range(0, 5)
                                .mapToObj(column -> batch.column(column).get(0)))
                        .containsExactly(
                                1.5, Buses.NOON.toEpochMilli() * 1000, 7L, List.of("a", "b"), Wkt.read("POINT (1 2)"));
            }
        }

        @Test
        void geometryInAnotherCrsOrWithCurvesIsADeadLetter() throws Exception {
            database.run(
                    "CREATE TABLE t (id serial PRIMARY KEY, g geometry)",
                    "INSERT INTO t (g) VALUES ('SRID=3857;POINT(1 2)'), ('CIRCULARSTRING(0 0, 1 1, 2 0)'), ('SRID=4326;POINT Z(1 2 3)')");
            String keys = "'table': 't', 'risingColumn': 'id', "
                    + metadata("'featureType': 'POINT', ", "id TEXT", "g GEOMETRY");
            try (ReceiverRun run = database.receiver(keys, RecordingTask.runningOnce())) {
                assertThat(run.finish().lines()).containsExactly("3,POINT (1 2)");
                assertThat(run.output().reasons())
                        .containsExactly(
                                "`g` is not in the stream's CRS; set `epsg` in `metadata`",
                                "`g` is a curved or damaged geometry");
            }
        }

        @Test
        void pointsGoToPostgisAndWhatPostgresCannotHoldToTheDeadLetters() throws Exception {
            List<RecordingOutput.Rejected> rejected = database.send(
                    "'table': 's" + SCHEMAS.get() + ".t'",
                    Buses.TIMED,
                    bus("a", "good", 0),
                    bus("b", "a NUL: \0", 0),
                    Batches.row("c", "nowhere", null, 1.0, null));
            assertThat(database.rows("SELECT id, ST_AsEWKT(geom) FROM t ORDER BY id"))
                    .containsExactly("a,SRID=4326;POINT(116.25 39.5)", "c,null");
            assertThat(rejected).extracting(RecordingOutput.Rejected::place).containsExactly("test line 2");
        }
    }

    @Test
    void databaseWithoutPostgisGetsTheFieldsAlone() throws Exception {
        TestDatabase plain = newSchema("plain", server.port());
        plain.send("'table': 't', 'idFieldName': 'stop'", Buses.UNTIMED, bus("a", "depot", 0), bus("b", "depot", 0));
        assertThat(plain.rows("SELECT id, x FROM t")).containsExactly("b,116.25");
    }

    @Test
    void certificatesAndPasswordsAreChecked() throws Exception {
        String url = "'url': 'postgresql://fleet:s3cret%20word@127.0.0.1:" + server.port() + "/plain";
        assertThat(sendOne(url + "', 'tls': {'caFile': '" + server.caFile() + "'}"))
                .isEmpty();
        assertThatThrownBy(() -> sendOne(url + "', 'tls': {}")).hasMessageContaining("certificate is not trusted");
        assertThatThrownBy(() -> sendOne(url + "?sslmode=require'")).hasMessageContaining("certificate is not trusted");
        assertThatThrownBy(() -> sendOne(url + "', 'password': 'wrong'"))
                .hasMessage("cannot write `secured` in postgresql://127.0.0.1:" + server.port()
                        + "/plain: password authentication failed for user \"fleet\"");
    }

    private static List<RecordingOutput.Rejected> sendOne(String keys) throws IOException {
        return new TestDatabase(null, keys).send("'table': 'secured'", Buses.TIMED, bus("a", "b", 0));
    }

    @Test
    void serverThatGoesSilentInTheMiddleOfALargeWriteIsNoticed() throws Exception {
        try (TcpProxy proxy = new TcpProxy(server.port())) {
            TestDatabase database = newSchema("plain", proxy.port());
            SenderPlan plan = database.sender("'table': 't', 'timeout': '2s'", Buses.TIMED);
            try (Sender sender = await().atMost(Duration.ofMinutes(1))
                    .ignoreExceptionsInstanceOf(IOException.class)
                    .until(() -> plan.factory().open(new RecordingTask()), Objects::nonNull)) {
                proxy.stall();
                Batch large = Buses.from(1, bus("a", "x".repeat(20 << 20), 0));
                assertThatThrownBy(() -> sender.send(large, new RecordingOutput()))
                        .hasMessageEndingWith("it did not answer in time (`timeout`)");
            }
        }
    }

    @Nested
    class Receiving extends ReceiverContract {
        @Override
        protected ReceiverType type() {
            return new SqlReceiver();
        }

        @Override
        protected Upstream upstream(Path folder) throws Exception {
            TcpProxy proxy = new TcpProxy(server.port());
            return newSchema("plain", proxy.port()).upstream(Optional.of(proxy));
        }
    }

    @Nested
    class Sending extends SenderContract {
        @Override
        protected SenderType type() {
            return new SqlSender();
        }

        @Override
        protected Downstream downstream(Path folder) throws Exception {
            TcpProxy proxy = new TcpProxy(server.port());
            return newSchema("plain", proxy.port()).downstream(Optional.of(proxy));
        }
    }
}
