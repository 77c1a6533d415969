package io.tracklight.benchmarks.report;

import io.tracklight.benchmarks.harness.Contender;
import io.tracklight.benchmarks.harness.Measure;
import java.util.Map;

/**
 * One contender's figures in one round, and one line of the results file.
 *
 * @param setting the machine and the revision
 * @param round the time at which the round began; ratios are taken within a round
 */
public record Reading(
        int version, String setting, String workload, String round, Contender contender, Map<Measure, Double> figures) {
    public static final int VERSION = 1;
}
