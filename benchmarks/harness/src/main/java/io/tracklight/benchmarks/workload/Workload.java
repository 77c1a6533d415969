package io.tracklight.benchmarks.workload;

import static io.tracklight.benchmarks.job.Format.CSV;
import static io.tracklight.benchmarks.job.Format.GEOJSON;
import static io.tracklight.benchmarks.job.Format.JSON;
import static io.tracklight.benchmarks.workload.FenceSet.COASTLINES;
import static io.tracklight.benchmarks.workload.FenceSet.COUNTIES;
import static io.tracklight.benchmarks.workload.FenceSet.OVERLAPPING;
import static io.tracklight.benchmarks.workload.FenceSet.SMALL;

import io.tracklight.benchmarks.job.Format;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of the benchmark.
 *
 * @param extraPairs filter and mapper pairs after the first
 * @param fences null for no geofence
 * @param changesOnly whether only ENTER and EXIT are written
 * @param length the number of events, as a multiple of the main workload's
 * @param peerHeapGigabytes the peers' heap limit, ample for the work
 */
public record Workload(
        String name,
        Format input,
        int objects,
        int extraPairs,
        @Nullable FenceSet fences,
        boolean changesOnly,
        Format output,
        double length,
        int peerHeapGigabytes,
        Lineup lineup,
        boolean windowed) {
    /** A workload with no window. */
    Workload(
            String name,
            Format input,
            int objects,
            int extraPairs,
            @Nullable FenceSet fences,
            boolean changesOnly,
            Format output,
            double length,
            int peerHeapGigabytes,
            Lineup lineup) {
        this(name, input, objects, extraPairs, fences, changesOnly, output, length, peerHeapGigabytes, lineup, false);
    }

    /** Whom Tracklight is compared with. */
    public enum Lineup {
        EVERY_PEER,
        FLINK,
        ITSELF,
        ITS_NOISE_OPTIONS
    }

    private static final int FLEET = 100_000;

    public static final List<Workload> ALL = List.of(
            new Workload("main", CSV, FLEET, 0, COUNTIES, false, GEOJSON, 1, 2, Lineup.EVERY_PEER),
            new Workload("noise-options", CSV, FLEET, 0, COUNTIES, false, GEOJSON, 1, 2, Lineup.ITS_NOISE_OPTIONS),
            new Workload("json-in", JSON, FLEET, 0, COUNTIES, false, GEOJSON, 0.5, 2, Lineup.FLINK),
            new Workload("geojson-in", GEOJSON, FLEET, 0, COUNTIES, false, GEOJSON, 0.5, 2, Lineup.FLINK),
            new Workload("csv-out", CSV, FLEET, 0, COUNTIES, false, CSV, 1, 2, Lineup.FLINK),
            new Workload("changes-only", CSV, FLEET, 0, COUNTIES, true, GEOJSON, 1, 2, Lineup.FLINK),
            new Workload("chain", CSV, FLEET, 9, null, false, GEOJSON, 1, 2, Lineup.FLINK),
            new Workload("window", CSV, FLEET, 0, null, false, CSV, 1, 2, Lineup.FLINK, true),
            new Workload("small-fences", CSV, FLEET, 0, SMALL, false, GEOJSON, 0.5, 8, Lineup.FLINK),
            new Workload("coastlines", CSV, FLEET, 0, COASTLINES, false, GEOJSON, 0.5, 8, Lineup.FLINK),
            new Workload("overlapping", CSV, FLEET, 0, OVERLAPPING, false, GEOJSON, 0.05, 2, Lineup.FLINK),
            new Workload("ten-million-objects", CSV, 10_000_000, 0, COUNTIES, false, GEOJSON, 1, 8, Lineup.FLINK),
            new Workload("million-objects", CSV, 1_000_000, 0, COUNTIES, false, GEOJSON, 2, 2, Lineup.ITSELF));
}
