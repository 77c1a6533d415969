package io.tracklight.benchmarks.report;

import static io.tracklight.benchmarks.harness.Measure.CPU;
import static io.tracklight.benchmarks.harness.Measure.HEAP;
import static io.tracklight.benchmarks.harness.Measure.P50_BUSY;
import static io.tracklight.benchmarks.harness.Measure.P50_CALM;
import static io.tracklight.benchmarks.harness.Measure.P99_BUSY;
import static io.tracklight.benchmarks.harness.Measure.P99_CALM;
import static io.tracklight.benchmarks.harness.Measure.START_UP;
import static io.tracklight.benchmarks.harness.Measure.THROUGHPUT;

import io.tracklight.benchmarks.harness.Measure;
import java.util.List;

/**
 * One row of the report's first table.
 *
 * @param peer a family of contenders
 * @param ratio the least advantage that meets the target, or {@link #NONE} for a row that is only shown
 */
public record Target(String workload, String peer, Measure measure, double ratio) {
    static final double NONE = 0;

    private static final String FLINK = "flink";

    static final List<Target> ALL = List.of(
            new Target("main", FLINK, THROUGHPUT, 4),
            new Target("main", FLINK, CPU, 4),
            new Target("main", "storm", THROUGHPUT, 20),
            new Target("main", "loop", CPU, 0.5),
            new Target("json-in", FLINK, THROUGHPUT, 3),
            new Target("geojson-in", FLINK, THROUGHPUT, 3),
            new Target("csv-out", FLINK, THROUGHPUT, 3),
            new Target("changes-only", FLINK, THROUGHPUT, 3),
            // The broker shares the cores, so only CPU time leaves it out.
            new Target("kafka", FLINK, CPU, 2),
            new Target("cluster", "storm", THROUGHPUT, 10),
            new Target("chain", FLINK, THROUGHPUT, 2),
            new Target("small-fences", FLINK, THROUGHPUT, 3),
            new Target("small-fences", FLINK, START_UP, 1),
            new Target("coastlines", FLINK, THROUGHPUT, 3),
            new Target("coastlines", FLINK, START_UP, 1),
            new Target("overlapping", FLINK, THROUGHPUT, 3),
            new Target("overlapping", FLINK, START_UP, 1),
            new Target("ten-million-objects", FLINK, THROUGHPUT, 3),
            new Target("ten-million-objects", FLINK, HEAP, 3),
            new Target("latency", FLINK, P50_CALM, 1),
            new Target("latency", FLINK, P99_CALM, 1),
            new Target("latency", FLINK, P50_BUSY, 1),
            new Target("latency", FLINK, P99_BUSY, 1),
            new Target("ten-lines", FLINK, START_UP, 4),
            new Target("check", "jvm-and-a-second", START_UP, 1),
            new Target("test", "jvm-and-a-second", START_UP, 1),
            new Target("buses", FLINK, THROUGHPUT, NONE),
            new Target("flights", FLINK, THROUGHPUT, NONE),
            new Target("busy-object", FLINK, THROUGHPUT, NONE),
            new Target("hundred-columns", FLINK, THROUGHPUT, NONE),
            new Target("long-text", FLINK, THROUGHPUT, NONE),
            new Target("non-ascii", FLINK, THROUGHPUT, NONE),
            new Target("window", FLINK, THROUGHPUT, NONE),
            new Target("noise-options", "tracklight-noise-options", CPU, NONE),
            new Target("million-objects", "tracklight-no-checkpoints", CPU, NONE),
            new Target("million-objects", "tracklight-200m", CPU, NONE));

    /** Whether that workload has a ratio to reach. */
    public static boolean existsFor(String workload) {
        return of(workload).stream().anyMatch(target -> target.ratio != NONE);
    }

    static List<Target> of(String workload) {
        return ALL.stream().filter(target -> target.workload.equals(workload)).toList();
    }
}
