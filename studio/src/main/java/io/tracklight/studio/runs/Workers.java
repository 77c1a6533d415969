package io.tracklight.studio.runs;

import io.tracklight.runtime.report.RunReport;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The latest reports of a run's workers, added up. Not safe for several threads. */
final class Workers {
    private static final long SILENCE_MILLIS = 15_000;
    private static final int MOST_WORKERS = 256;

    private final Map<String, Heard> workers = new LinkedHashMap<>();

    /** The rates are records a second, between each worker's last two reports. */
    record Node(
            String name,
            String className,
            String kind,
            List<String> inputs,
            long in,
            long out,
            long rejected,
            long untaken,
            double inRate,
            double outRate) {

        private Node plus(Node other) {
            return new Node(
                    name,
                    className,
                    kind,
                    inputs,
                    in + other.in,
                    out + other.out,
                    rejected + other.rejected,
                    untaken + other.untaken,
                    inRate + other.inRate,
                    outRate + other.outRate);
        }
    }

    private record Heard(long at, RunReport report, RunReport before) {
        boolean isLive(long now) {
            return !report.last() && now - at < SILENCE_MILLIS;
        }

        Stream<Node> nodes(long now) {
            long millis = report.time() - before.time();
            double perSecond = isLive(now) && millis > 0 ? 1000.0 / millis : 0;
            return IntStream.range(0, report.nodes().size()).mapToObj(i -> {
                RunReport.Node node = report.nodes().get(i);
                RunReport.Node earlier = before.nodes().get(i);
                return new Node(
                        node.name(),
                        node.className(),
                        node.kind(),
                        node.inputs(),
                        node.in(),
                        node.out(),
                        node.rejected(),
                        node.untaken(),
                        (node.in() - earlier.in()) * perSecond,
                        (node.out() - earlier.out()) * perSecond);
            });
        }
    }

    void hear(RunReport report, long now) {
        Heard earlier = workers.get(report.worker());
        if (!report.last()) {
            // A worker that has gone has a successor, or belongs to an earlier run.
            workers.values().removeIf(other -> !other.isLive(now));
        }
        RunReport before = earlier != null
                        && earlier.report.nodes().size() == report.nodes().size()
                ? earlier.report
                : report;
        if (earlier != null || workers.size() < MOST_WORKERS) {
            workers.put(report.worker(), new Heard(now, report, before));
        }
    }

    boolean knows(String worker) {
        return workers.containsKey(worker);
    }

    State state(long now) {
        if (workers.isEmpty()) {
            return State.NONE;
        } else if (workers.values().stream().anyMatch(heard -> heard.isLive(now))) {
            return State.RUNNING;
        }
        return reports().allMatch(RunReport::last) ? State.STOPPED : State.SILENT;
    }

    List<Node> nodes(long now) {
        Map<String, Node> nodes = new LinkedHashMap<>();
        workers.values().stream()
                .flatMap(heard -> heard.nodes(now))
                .forEach(node -> nodes.merge(node.name, node, Node::plus));
        return List.copyOf(nodes.values());
    }

    Stream<RunReport> reports() {
        return workers.values().stream().map(Heard::report);
    }
}
