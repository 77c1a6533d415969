package io.tracklight.connector.upsert;

import io.tracklight.data.Batch;
import io.tracklight.data.FeatureType;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.node.TaskContext;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.RecordingTask;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;

/** Streams of positions for the tests of senders that write by key: ID, name, x, y and time. */
public final class Buses {
    public static final Instant NOON = Instant.parse("2026-05-01T12:00:00Z");

    public static final Schema UNTIMED = Schema.of(
                    new Field("id", FieldType.TEXT),
                    new Field("stop", FieldType.TEXT),
                    new Field("x", FieldType.DOUBLE),
                    new Field("y", FieldType.DOUBLE),
                    new Field("at", FieldType.DATETIME))
            .withRole(Role.ID, 0)
            .withRole(Role.X, 2)
            .withRole(Role.Y, 3)
            .withPosition(FeatureType.POINT, 4326);

    public static final Schema TIMED = UNTIMED.withRole(Role.TIME, 4);

    private Buses() {}

    public static List<Object> bus(String id, String stop, int secondsAfterNoon) {
        return Batches.row(id, stop, 116.25, 39.5, NOON.plusSeconds(secondsAfterNoon));
    }

    public static Batch from(long firstLine, List<?>... rows) {
        return Batches.of(TIMED, firstLine, Batches.INTAKE, Arrays.asList(rows));
    }

    /** A task of a run that has started with no state. */
    public static TaskContext afterAFreshStart() {
        return new RecordingTask().withHistory(7);
    }
}
