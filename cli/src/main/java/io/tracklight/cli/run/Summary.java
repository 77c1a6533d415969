package io.tracklight.cli.run;

import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import io.tracklight.runtime.NodeCounts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;

/** What a run has done, told at its end. */
record Summary(Plan plan, Map<String, NodeCounts> counts, Duration elapsed) {
    private static final int MOST_REASONS = 5;

    private record Reason(long count, String node, String words) {}

    List<String> lines() {
        long rejected = total(PlannedNode.class, NodeCounts::rejected);
        long untaken = total(PlannedNode.class, NodeCounts::untaken);
        List<String> lines = new ArrayList<>();
        lines.add(plan.name() + ": " + Figures.count(read()) + " read, " + Figures.count(written()) + " written, "
                + Figures.count(rejected) + " rejected in " + Figures.time(elapsed));
        if (rejected > 0) {
            addReasons(lines);
            lines.add("the rejected records are in " + plan.deadLetters());
        }
        if (untaken > 0) {
            lines.add(Figures.count(untaken) + " went to a sender that nobody was connected to");
        }
        return lines;
    }

    /** Rejections are counted by node, so a record that two branches reject counts twice: hence both tests. */
    boolean everyRecordRejected() {
        return read() > 0 && written() == 0 && total(PlannedNode.class, NodeCounts::rejected) >= read();
    }

    private void addReasons(List<String> lines) {
        List<Reason> reasons = new ArrayList<>();
        counts.forEach((node, its) -> its.reasons().forEach((words, n) -> reasons.add(new Reason(n, node, words))));
        reasons.sort(Comparator.comparingLong(Reason::count).reversed());
        int shown = Math.min(MOST_REASONS, reasons.size());
        for (Reason reason : reasons.subList(0, shown)) {
            String count = Figures.count(reason.count());
            String indent = " ".repeat(2 + Figures.count(reasons.get(0).count()).length() - count.length());
            lines.add(indent + count + "  " + reason.node() + ": " + reason.words());
        }
        if (shown < reasons.size()) {
            long rest = reasons.stream().skip(shown).mapToLong(Reason::count).sum();
            lines.add("  and " + Figures.count(rest) + " for other reasons");
        }
    }

    /** Without what only steers the run, such as sets of fences. */
    private long read() {
        long steering = plan.steeringReceivers().stream()
                .map(counts::get)
                .filter(Objects::nonNull)
                .mapToLong(NodeCounts::in)
                .sum();
        return total(PlannedNode.Receiving.class, NodeCounts::in) - steering;
    }

    private long written() {
        return total(PlannedNode.Sending.class, NodeCounts::out);
    }

    private long total(Class<? extends PlannedNode> kind, ToLongFunction<NodeCounts> figure) {
        return counts.entrySet().stream()
                .filter(node -> kind.isInstance(plan.node(node.getKey())))
                .map(Map.Entry::getValue)
                .mapToLong(figure)
                .sum();
    }
}
