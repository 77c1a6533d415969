package io.tracklight.benchmarks.workload;

import static io.tracklight.benchmarks.job.Format.CSV;
import static io.tracklight.benchmarks.job.Format.GEOJSON;
import static io.tracklight.benchmarks.job.Format.JSON;
import static io.tracklight.benchmarks.workload.FenceSet.COASTLINES;
import static io.tracklight.benchmarks.workload.FenceSet.COUNTIES;
import static io.tracklight.benchmarks.workload.FenceSet.OVERLAPPING;
import static io.tracklight.benchmarks.workload.FenceSet.SMALL;
import static io.tracklight.benchmarks.workload.FenceSet.ZIP_CODES;

import io.tracklight.benchmarks.job.Format;
import io.tracklight.benchmarks.workload.Input.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One piece of work that the benchmark times.
 *
 * @param warmUp the events that pass before the clock starts
 * @param seconds how long the clock runs, unless the input nears its end first
 */
public record Workload(String name, Kind kind, Input input, Steps steps, long warmUp, double seconds) {
    /** How the records travel, and whom Tracklight is compared with. */
    public enum Kind {
        EVERY_PEER,
        FLINK,
        ITSELF,
        ITS_NOISE_OPTIONS,
        KAFKA,
        CLUSTER,
        SOCKETS,
        TEN_LINES,
        COMMAND
    }

    /**
     * What is done to the records, after the first filter and mapper.
     *
     * @param extraPairs further filter and mapper pairs
     * @param changesOnly whether only ENTER and EXIT are written
     */
    public record Steps(
            int extraPairs, @Nullable FenceSet fences, boolean changesOnly, boolean windowed, Format output) {
        static Steps geofence(FenceSet fences) {
            return new Steps(0, fences, false, false, GEOJSON);
        }
    }

    private static final int MILLION = 1_000_000;
    private static final Input FLEET = fleet(Shape.WALKS, CSV, 44);
    private static final Steps MAIN = Steps.geofence(COUNTIES);

    public static final List<Workload> ALL = List.of(
            new Workload("main", Kind.EVERY_PEER, FLEET, MAIN, 4 * MILLION, 10),
            againstFlink("json-in", fleet(Shape.WALKS, JSON, 24), MAIN, 3 * MILLION),
            againstFlink("geojson-in", fleet(Shape.WALKS, GEOJSON, 16), MAIN, 3 * MILLION),
            againstFlink("csv-out", FLEET, new Steps(0, COUNTIES, false, false, CSV), 4 * MILLION),
            againstFlink("changes-only", FLEET, new Steps(0, COUNTIES, true, false, GEOJSON), 4 * MILLION),
            new Workload("kafka", Kind.KAFKA, fleet(Shape.WALKS, CSV, 8), MAIN, 3 * MILLION, 4),
            new Workload("cluster", Kind.CLUSTER, FLEET, MAIN, 8 * MILLION, 10),
            againstFlink("chain", FLEET, new Steps(9, null, false, false, GEOJSON), 4 * MILLION),
            againstFlink("small-fences", FLEET, Steps.geofence(SMALL), 3 * MILLION),
            againstFlink("coastlines", FLEET, Steps.geofence(COASTLINES), 3 * MILLION),
            againstFlink("overlapping", FLEET, Steps.geofence(OVERLAPPING), 200_000),
            new Workload(
                    "ten-million-objects", Kind.FLINK, FLEET.with(10 * MILLION, 55 * MILLION), MAIN, 12 * MILLION, 10),
            new Workload("latency", Kind.SOCKETS, FLEET, MAIN, 400_000, 10),
            new Workload("ten-lines", Kind.TEN_LINES, FLEET, MAIN, 0, 0),
            new Workload("check", Kind.COMMAND, FLEET, MAIN, 0, 0),
            new Workload("test", Kind.COMMAND, FLEET, MAIN, 0, 0),
            againstFlink("buses", fleet(Shape.BUSES, CSV, 24), Steps.geofence(ZIP_CODES), 4 * MILLION),
            againstFlink("flights", fleet(Shape.FLIGHTS, CSV, 24), MAIN, 3 * MILLION),
            againstFlink("busy-object", fleet(Shape.BUSY, CSV, 24), MAIN, 4 * MILLION),
            againstFlink("hundred-columns", fleet(Shape.WIDE, CSV, 2), MAIN, 400_000),
            againstFlink("long-text", fleet(Shape.LONG_TEXT, CSV, 4), MAIN, MILLION),
            againstFlink("non-ascii", fleet(Shape.NON_ASCII, CSV, 16), MAIN, 3 * MILLION),
            againstFlink("window", FLEET, new Steps(0, null, false, true, CSV), 4 * MILLION),
            new Workload("noise-options", Kind.ITS_NOISE_OPTIONS, FLEET, MAIN, 4 * MILLION, 4),
            new Workload("million-objects", Kind.ITSELF, FLEET.with(MILLION, 55 * MILLION), MAIN, 4 * MILLION, 10));

    /** Whether its fences take seconds to load. */
    public boolean hasHugeFences() {
        return steps.fences == SMALL || steps.fences == COASTLINES;
    }

    /** Whether its fences are what it is about, so that the time to load them counts too. */
    public boolean hasManyFences() {
        return hasHugeFences() || steps.fences == OVERLAPPING;
    }

    /** Whether the objects' state is what fills the heap. */
    public boolean hasHugeState() {
        return input.objects() >= 10 * MILLION;
    }

    private static Input fleet(Shape shape, Format format, long millions) {
        return new Input(shape, format, 100_000, millions * MILLION);
    }

    private static Workload againstFlink(String name, Input input, Steps steps, long warmUp) {
        return new Workload(name, Kind.FLINK, input, steps, warmUp, 4);
    }
}
