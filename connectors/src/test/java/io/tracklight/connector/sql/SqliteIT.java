package io.tracklight.connector.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.connector.ReceiverRun;
import io.tracklight.connector.upsert.Buses;
import io.tracklight.data.Schema;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.SenderType;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.Downstream;
import io.tracklight.testkit.contract.ReceiverContract;
import io.tracklight.testkit.contract.SenderContract;
import io.tracklight.testkit.contract.Upstream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class SqliteIT {
    @Nested
    class Cases extends DatabaseCases {
        @Override
        TestDatabase open(Path folder) throws SQLException {
            return TestDatabase.sqlite(folder);
        }

        @Test
        void geometriesAreReadFromTextWkbAndGeoPackageBlobs() throws Exception {
            String wkb = "0101000000000000000000F03F0000000000000040";
            database.run(
                    "CREATE TABLE t (id, shape)",
                    "INSERT INTO t VALUES ('wkt', 'POINT (1 2)'), ('wkb', x'" + wkb + "'), ('cut', x'0101'),"
                            + " ('package', x'47500001E6100000" + wkb + "'), (CAST(x'FF' AS text), NULL)");
            String keys =
                    "'table': 't', 'risingColumn': 'rowid', " + TestDatabase.metadata("", "id TEXT", "shape GEOMETRY");
            try (ReceiverRun run = database.receiver(keys, RecordingTask.runningOnce())) {
                assertThat(run.finish().lines())
                        .containsExactly("wkt,POINT (1 2)", "wkb,POINT (1 2)", "package,POINT (1 2)");
                assertThat(run.output().rejected())
                        .extracting(RecordingOutput.Rejected::place)
                        .containsExactly("t rowid 3", "t rowid 5");
            }
        }

        @Test
        void positionThatNoFieldHoldsIsWrittenAsWkt() throws Exception {
            Schema hidden = Buses.TIMED.withField(2, Buses.TIMED.field(2).hide());
            database.send("'table': 't'", hidden, Buses.bus("a", "b", 0));
            assertThat(database.rows("SELECT geom, at FROM t"))
                    .containsExactly("POINT (116.25 39.5),2026-05-01T12:00:00Z");
        }
    }

    @Nested
    class Contracts {
        private TestDatabase database;

        @AfterEach
        void closeDatabase() throws SQLException {
            database.close();
        }

        @Nested
        class Receiving extends ReceiverContract {
            @Override
            protected ReceiverType type() {
                return new SqlReceiver();
            }

            @Override
            protected Upstream upstream(Path folder) throws SQLException {
                database = TestDatabase.sqlite(folder);
                return database.upstream(Optional.empty());
            }
        }

        @Nested
        class Sending extends SenderContract {
            @Override
            protected SenderType type() {
                return new SqlSender();
            }

            @Override
            protected Downstream downstream(Path folder) throws SQLException {
                database = TestDatabase.sqlite(folder);
                return database.downstream(Optional.empty());
            }
        }
    }
}
