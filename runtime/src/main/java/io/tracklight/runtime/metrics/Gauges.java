package io.tracklight.runtime.metrics;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongSupplier;

/** The figures of one worker's tasks. Safe for any thread. */
public final class Gauges {
    private record Gauge(Metric metric, String node, int task, LongSupplier value) {}

    private final String topology;
    private final Queue<Gauge> gauges = new ConcurrentLinkedQueue<>();

    public Gauges(String topology) {
        this.topology = topology;
    }

    /** The task is its index among those of the node. */
    public void add(Metric metric, String node, int task, LongSupplier value) {
        gauges.add(new Gauge(metric, node, task, value));
    }

    /** In Prometheus's text format, version 0.0.4. */
    String text() {
        StringBuilder text = new StringBuilder();
        for (Metric metric : Metric.values()) {
            text.append(metric.heading());
            gauges.stream()
                    .filter(gauge -> gauge.metric == metric)
                    .forEach(gauge -> text.append(metric.sample(labels(gauge), gauge.value.getAsLong())));
        }
        return text.toString();
    }

    private String labels(Gauge gauge) {
        return "topology=" + quoted(topology) + ",node=" + quoted(gauge.node) + ",task=\"" + gauge.task + "\"";
    }

    private static String quoted(String label) {
        return '"' + label.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
