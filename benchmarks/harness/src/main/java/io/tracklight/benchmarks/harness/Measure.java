package io.tracklight.benchmarks.harness;

/** A column of the report. */
enum Measure {
    THROUGHPUT("events/s", "%,.0f"),
    CPU("CPU-s per million", "%.2f"),
    MEMORY("peak MB", "%,.0f"),
    START_UP("start-up s", "%.2f");

    final String heading;
    final String format;

    Measure(String heading, String format) {
        this.heading = heading;
        this.format = format;
    }

    double of(Round round) {
        return switch (this) {
            case THROUGHPUT -> round.extraEvents() / round.extraSeconds();
            case CPU -> round.extraCpuSeconds() / round.extraEvents() * 1e6;
            case MEMORY -> round.large().peakMegabytes();
            case START_UP -> round.tenLines().seconds();
        };
    }

    /** The value turned so that less is better. */
    double cost(Round round) {
        return this == THROUGHPUT ? 1 / of(round) : of(round);
    }
}
