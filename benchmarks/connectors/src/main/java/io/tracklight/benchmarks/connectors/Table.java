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
 * @param file the rate of the file pipeline at the start
 */
record Table(Rate file) {
    private static final int TARGET_PERCENT = 70;

    /** A shorter difference drowns in the noise of two start-ups. */
    private static final double LEAST_SECONDS = 1;

    /** Rates that were measured side by side. */
    record Round(Rate node, Rate loop, Rate file) {
        Rate bar() {
            return loop.perSecond() < file.perSecond() ? loop : file;
        }
    }

    String heading(int rounds, double scale) throws IOException {
        return String.format(
                Locale.ROOT,
                """
                %s.
                %s at scale %s. The file pipeline moves %,.0f records/s, at %.2f CPU-s per million.

                | row | node | records/s | loop records/s | bar records/s | CPU-s per million | loop CPU-s per million | share, %% |
                | --- | --- | ---: | ---: | ---: | ---: | ---: | ---: |""",
                Machine.describe(),
                rounds == 1 ? "One round" : "Median of " + rounds + " rounds",
                scale,
                file.perSecond(),
                file.cpuSecondsPerMillion());
    }

    String line(Row row, List<Round> rounds) {
        Spread share = spread(
                rounds, round -> 100 * round.node.perSecond() / round.bar().perSecond());
        double seconds = spread(
                        rounds,
                        round -> Math.min(round.node.seconds(), round.bar().seconds()))
                .median();
        return String.format(
                Locale.ROOT,
                "| `%s` | `%s` | %,.0f | %,.0f | %,.0f | %.2f | %.2f | %s%s%s |",
                row.name(),
                row.node(),
                spread(rounds, round -> round.node.perSecond()).median(),
                spread(rounds, round -> round.loop.perSecond()).median(),
                spread(rounds, round -> round.bar().perSecond()).median(),
                spread(rounds, round -> round.node.cpuSecondsPerMillion()).median(),
                spread(rounds, round -> round.loop.cpuSecondsPerMillion()).median(),
                rounds.size() == 1 ? String.valueOf(Math.round(share.median())) : share.text("%.0f"),
                share.median() < TARGET_PERCENT ? ", under " + TARGET_PERCENT : "",
                seconds < LEAST_SECONDS ? ", too short to trust" : "");
    }

    private static Spread spread(List<Round> rounds, ToDoubleFunction<Round> figure) {
        return Spread.of(rounds.stream().mapToDouble(figure));
    }
}
