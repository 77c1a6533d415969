package io.tracklight.benchmarks.connectors;

import io.tracklight.benchmarks.harness.Usage;

/** What the extra records of a large run cost over a small one, which leaves out start-up and most of the JIT's work. */
record Rate(double perSecond, double cpuSecondsPerMillion, double seconds) {
    /** One process from command to exit. */
    record Run(long records, Usage usage) {}

    static Rate between(Run small, Run large) {
        double records = large.records() - small.records();
        double seconds = large.usage().seconds() - small.usage().seconds();
        // A loop far faster than the file pipeline can end within the noise of its start-up.
        return new Rate(
                seconds > 0 ? records / seconds : Double.POSITIVE_INFINITY,
                (large.usage().cpuSeconds() - small.usage().cpuSeconds()) / records * 1e6,
                seconds);
    }
}
