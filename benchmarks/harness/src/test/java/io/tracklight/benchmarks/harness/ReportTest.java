package io.tracklight.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReportTest {
    private final Report report = new Report();

    @Test
    void startUpIsLeftOutOfTheRatesAndReportedApart() {
        report.add(Contender.LOOP, round(4, 2));
        assertThat(report.markdown())
                .contains("| loop | 250,000 (250,000 to 250,000) | 2.00 (2.00 to 2.00) | 300 (300 to 300) | 5.00 (");
    }

    @Test
    void eachRatioIsAgainstFlinksBestForThatMeasure() {
        report.add(Contender.TRACKLIGHT, round(2, 2));
        report.add(Contender.FLINK_1, round(16, 10));
        report.add(Contender.FLINK_2, round(8, 14));
        assertThat(report.markdown()).contains("| flink | 4.00x (4.00x to 4.00x) | 5.00x (5.00x to 5.00x) |");
    }

    @Test
    void aBriefDifferenceIsFlagged() {
        report.add(Contender.TRACKLIGHT, round(0.5, 1));
        report.add(Contender.STORM, round(9, 9));
        assertThat(report.markdown()).endsWith("Too short to trust (raise `--scale`): tracklight.\n");
    }

    private static Round round(double extraSeconds, double extraCpuSeconds) {
        Usage large = new Usage(7 + extraSeconds, 9 + extraCpuSeconds, 300);
        return new Round(new Usage(5, 6, 100), new Usage(7, 9, 200), large, 1_000_000);
    }
}
