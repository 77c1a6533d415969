package io.tracklight.benchmarks.harness;

/**
 * One contender's three runs in a round. What the larger input costs beyond the smaller leaves start-up out.
 *
 * @param extraEvents how many more events the larger input holds
 */
record Round(Usage tenLines, Usage small, Usage large, long extraEvents) {
    double extraSeconds() {
        return large.seconds() - small.seconds();
    }

    double extraCpuSeconds() {
        return large.cpuSeconds() - small.cpuSeconds();
    }
}
