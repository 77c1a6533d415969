package io.tracklight.cli.run;

import io.tracklight.compiler.report.Printable;
import io.tracklight.runtime.NodeCounts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** The live counts, a line for each node. */
final class CountsTable {
    /** A rate is the average over this many refreshes, which steadies it. */
    private static final int SAMPLES = 4;

    private static final int BAR = 12;

    private record Sample(Map<String, NodeCounts> counts, long nanos) {}

    private final Deque<Sample> samples = new ArrayDeque<>();

    List<String> lines(Map<String, NodeCounts> counts, long nanos) {
        samples.addLast(new Sample(counts, nanos));
        Sample oldest = samples.size() > SAMPLES ? samples.removeFirst() : samples.getFirst();
        int width = counts.keySet().stream().mapToInt(String::length).reduce("node".length(), Math::max);
        List<String> lines = new ArrayList<>();
        lines.add(row("node", width, "in", "out", "rejected", "in/s"));
        counts.forEach((node, now) -> {
            long gained = now.in() - oldest.counts().getOrDefault(node, now).in();
            String rate =
                    nanos == oldest.nanos() ? "" : Figures.count(Math.round(gained * 1e9 / (nanos - oldest.nanos())));
            String figures = row(
                    Printable.of(node),
                    width,
                    Figures.count(now.in()),
                    Figures.count(now.out()),
                    Figures.count(now.rejected()),
                    rate);
            lines.add(figures + progress(now.progress()));
        });
        return lines;
    }

    private static String row(String name, int width, String... figures) {
        StringBuilder row = new StringBuilder(name).append(" ".repeat(Math.max(0, width - name.length())));
        for (String figure : figures) {
            row.append(" ".repeat(Math.max(1, 12 - figure.length()))).append(figure);
        }
        return row.toString();
    }

    private static String progress(double share) {
        if (Double.isNaN(share)) {
            return "";
        }
        double clamped = Math.max(0, Math.min(1, share));
        int filled = (int) (clamped * BAR);
        return "  [" + "#".repeat(filled) + "-".repeat(BAR - filled) + "] " + (int) (clamped * 100) + "%";
    }
}
