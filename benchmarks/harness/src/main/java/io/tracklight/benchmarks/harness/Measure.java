package io.tracklight.benchmarks.harness;

/** What a round can find out about a contender. */
public enum Measure {
    THROUGHPUT("events/s", "%,.0f"),
    CPU("CPU-s per million", "%.2f"),
    MEMORY("peak MB", "%,.0f"),
    HEAP("live heap MB", "%,.0f"),
    START_UP("command to exit, s", "%.2f"),
    P50_CALM("p50 ms at 100/s", "%.2f"),
    P99_CALM("p99 ms at 100/s", "%.2f"),
    P50_BUSY("p50 ms at 50,000/s", "%.2f"),
    P99_BUSY("p99 ms at 50,000/s", "%.2f"),
    DISK("MB from disk", "%,.0f"),
    SECONDS("seconds measured", "%.1f");

    public final String heading;
    public final String format;

    Measure(String heading, String format) {
        this.heading = heading;
        this.format = format;
    }

    /** The value turned so that less is better. */
    public double cost(double value) {
        return this == THROUGHPUT ? 1 / value : value;
    }
}
