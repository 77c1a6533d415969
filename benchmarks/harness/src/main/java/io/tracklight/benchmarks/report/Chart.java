package io.tracklight.benchmarks.report;

import java.util.List;
import java.util.Locale;

/** The targets as an SVG picture: a bar for Tracklight's advantage on a logarithmic scale, its spread, and the target. */
public final class Chart {
    private static final int LEFT = 380;
    private static final int TOP = 56;
    private static final int ROW = 20;
    private static final int PER_DOUBLING = 56;
    private static final double LEAST = 0.25;
    private static final double MOST = 64;

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    public static String svg(Results results) {
        List<Outcome> outcomes = Target.ALL.stream()
                .filter(target -> !target.peer().startsWith("tracklight"))
                .flatMap(target -> Outcome.of(target, results).stream())
                .toList();
        Chart chart = new Chart();
        chart.frame(TOP + ROW * outcomes.size());
        for (int row = 0; row < outcomes.size(); row++) {
            chart.bar(outcomes.get(row), TOP + ROW * row + ROW / 2);
        }
        return chart.svg + "</svg>\n";
    }

    private void frame(int bottom) {
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%d' font-family='sans-serif' font-size='12'>",
                x(MOST) + 60, bottom + 12);
        add("<rect width='100%%' height='100%%' fill='white'/>");
        add(
                "<text x='12' y='20' font-size='14'>Tracklight's advantage over each peer. A black mark is the target, and an orange bar misses it.</text>");
        for (double ratio = LEAST; ratio <= MOST; ratio *= 2) {
            add("<path d='M%.1f %dV%d' stroke='%s'/>", x(ratio), TOP - 6, bottom, ratio == 1 ? "#555" : "#ddd");
            add(
                    "<text x='%.1f' y='%d' text-anchor='middle'>%sx</text>",
                    x(ratio), TOP - 12, Double.toString(ratio).replace(".0", ""));
        }
    }

    private void bar(Outcome outcome, int y) {
        Target target = outcome.target();
        double median = outcome.advantage().median();
        add(
                "<text x='%d' y='%d' text-anchor='end'>%s: %s, over %s</text>",
                LEFT - 10, y + 4, target.workload(), target.measure().heading, target.peer());
        add(
                "<path d='M%.1f %dH%.1f' stroke-width='14' stroke='%s'/>",
                x(1), y, x(median), outcome.isMet() ? "#6baed6" : "#fd8d3c");
        add(
                "<path d='M%.1f %dH%.1f' stroke='#333'/>",
                x(outcome.advantage().least()), y, x(outcome.advantage().most()));
        if (target.ratio() != Target.NONE) {
            add("<path d='M%.1f %dv18' stroke-width='3' stroke='black'/>", x(target.ratio()), y - 9);
        }
        double right = Math.max(Math.max(1, target.ratio()), outcome.advantage().most());
        add("<text x='%.1f' y='%d'>%.1fx</text>", x(right) + 6, y + 4, median);
    }

    private static double x(double ratio) {
        return LEFT + PER_DOUBLING * Math.log(Math.min(MOST, Math.max(LEAST, ratio)) / LEAST) / Math.log(2);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
    private void add(String element, Object... values) {
        svg.append(String.format(Locale.ROOT, element, values)).append('\n');
    }
}
