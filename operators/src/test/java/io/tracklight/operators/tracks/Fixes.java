package io.tracklight.operators.tracks;

import static java.util.Objects.requireNonNull;

import io.tracklight.data.Batch;
import io.tracklight.data.FeatureType;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.data.TimeRules;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.OperatorHarness;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import io.tracklight.time.EventTimes;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import net.sf.geographiclib.Geodesic;
import org.jspecify.annotations.Nullable;

/** Positions with an ID and a time, and the nodes under test. JSON here takes single quotes. */
final class Fixes {
    static final Instant START = Instant.parse("2024-05-01T08:00:00Z");

    static final Schema TIMED = Schema.of(
                    new Field("id", FieldType.TEXT),
                    new Field("x", FieldType.DOUBLE),
                    new Field("y", FieldType.DOUBLE),
                    new Field("time", FieldType.DATETIME))
            .withRole(Role.ID, 0)
            .withRole(Role.X, 1)
            .withRole(Role.Y, 2)
            .withRole(Role.TIME, 3)
            .withPosition(FeatureType.POINT, 4326);

    private Fixes() {}

    static Schema allowing(Duration lateness) {
        TimeRules rules = new TimeRules(null, ZoneOffset.UTC, TimeRules.DEFAULT.maxAhead(), lateness);
        return new Schema(TIMED.fields(), TIMED.roles(), FeatureType.POINT, 4326, rules);
    }

    static List<@Nullable Object> fix(String id, double x, double y, long second) {
        return Batches.row(id, x, y, at(second));
    }

    static Instant at(long second) {
        return START.plusSeconds(second);
    }

    static long micros(long second) {
        return ChronoUnit.MICROS.between(Instant.EPOCH, at(second));
    }

    static double metres(double x1, double y1, double x2, double y2) {
        return Geodesic.WGS84.Inverse(y1, x1, y2, x2).s12;
    }

    static Planned<OperatorPlan> plan(OperatorType type, String keys, Schema input) {
        return Planning.here().operator(type, keys.replace('\'', '"'), input);
    }

    static OperatorHarness run(OperatorType type, String keys) {
        return run(type, keys, TIMED);
    }

    static OperatorHarness run(OperatorType type, String keys, Schema input) {
        return new OperatorHarness(plan(type, keys, input).plan(), input);
    }

    static List<@Nullable Object> column(OperatorHarness node, int column) {
        List<@Nullable Object> values = new ArrayList<>();
        node.rows().forEach(row -> values.add(row.get(column)));
        return values;
    }

    static double number(List<@Nullable Object> row, int column) {
        return (Double) requireNonNull(row.get(column));
    }

    /** Feeds the rows as a receiver would: with watermarks, in batches of random sizes up to that one, and to the end. */
    static OperatorHarness feed(
            OperatorHarness node, Schema input, List<List<@Nullable Object>> rows, int largest, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        long lateness =
                EventTimes.micros(Objects.requireNonNullElse(input.time().allowedLateness(), Duration.ZERO));
        EventTimes times = new EventTimes(input);
        long watermark = EventTimes.NEVER;
        for (int from = 0; from < rows.size(); ) {
            int to = Math.min(rows.size(), from + 1 + random.nextInt(largest));
            Batch batch = Batches.of(input, from + 1, Batches.INTAKE, rows.subList(from, to));
            long[] watermarks = new long[batch.size()];
            for (int row = 0; row < watermarks.length; row++) {
                watermark = Math.max(watermark, times.of(batch, row) - lateness);
                watermarks[row] = watermark;
            }
            node.process(batch.withWatermarks(watermarks)).advance(watermark);
            from = to;
        }
        return node.advance(watermark + lateness).finish();
    }

    /** The rows, which are in time order, each delayed by up to that many seconds. */
    static List<List<@Nullable Object>> delayed(List<List<@Nullable Object>> rows, int seconds, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        TreeMap<Double, List<@Nullable Object>> byArrival = new TreeMap<>();
        rows.forEach(row -> byArrival.put(second(row) + random.nextDouble(seconds), row));
        return List.copyOf(byArrival.values());
    }

    static long second(List<@Nullable Object> row) {
        return ChronoUnit.SECONDS.between(START, (Instant) requireNonNull(row.get(3)));
    }
}
