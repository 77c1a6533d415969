package io.tracklight.benchmarks.connectors;

import io.tracklight.benchmarks.harness.Machine;
import io.tracklight.benchmarks.harness.Spread;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/**
 * Puts the rounds' rates into Markdown.
 *
 * @param file the rates of the file pipeline
 */
record Table(List<Rate> file) {
    private static final int TARGET_PERCENT = 70;

    /** A shorter difference drowns in the noise of two start-ups. */
    private static final double LEAST_SECONDS = 1;

    String heading(int rounds, double scale) throws IOException {
        return String.format(
                Locale.ROOT,
                """
                %s.
                %s at scale %s. The file pipeline moves %,.0f records/s, at %.2f CPU-s per million.

                | row | node | records/s | loop records/s | CPU-s per million | loop CPU-s per million | bar | share, %% |
                | --- | --- | ---: | ---: | ---: | ---: | --- | ---: |""",
                Machine.describe(),
                rounds == 1 ? "One round" : "Median of " + rounds + " rounds",
                scale,
                median(file, Rate::perSecond),
                median(file, Rate::cpuSecondsPerMillion));
    }

    String line(Row row, List<Rate> node, List<Rate> loop) {
        // A loop far faster than the file pipeline can end within the noise of its start-up.
        double loopRate = median(loop, rate -> rate.seconds() > 0 ? rate.perSecond() : Double.POSITIVE_INFINITY);
        boolean loopIsBar = loopRate < median(file, Rate::perSecond);
        List<Rate> bar = loopIsBar ? loop : file;
        double barRate = loopIsBar ? loopRate : median(file, Rate::perSecond);
        Spread share = Spread.of(node.stream().mapToDouble(rate -> 100 * rate.perSecond() / barRate));
        boolean isShort = Math.min(median(node, Rate::seconds), median(bar, Rate::seconds)) < LEAST_SECONDS;
        return String.format(
                Locale.ROOT,
                "| `%s` | `%s` | %,.0f | %,.0f | %.2f | %.2f | %s | %s%s%s |",
                row.name(),
                row.node(),
                median(node, Rate::perSecond),
                loopRate,
                median(node, Rate::cpuSecondsPerMillion),
                median(loop, Rate::cpuSecondsPerMillion),
                loopIsBar ? "loop" : "file",
                node.size() == 1 ? String.valueOf(Math.round(share.median())) : share.text("%.0f"),
                share.median() < TARGET_PERCENT ? ", under " + TARGET_PERCENT : "",
                isShort ? ", too short to trust" : "");
    }

    private static double median(List<Rate> rates, ToDoubleFunction<Rate> figure) {
        return Spread.of(rates.stream().mapToDouble(figure)).median();
    }
}
