package io.tracklight.benchmarks.flink;

import io.tracklight.benchmarks.job.Position;
import io.tracklight.benchmarks.job.WindowSummary;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** Sums a window up as its records come, in one object that is changed in place. */
final class MinuteSummary implements AggregateFunction<Position, WindowSummary, WindowSummary> {
    @Override
    public WindowSummary createAccumulator() {
        return new WindowSummary();
    }

    @Override
    public WindowSummary add(Position position, WindowSummary summary) {
        summary.count++;
        summary.leastKmh = Math.min(summary.leastKmh, position.kmh);
        summary.mostKmh = Math.max(summary.mostKmh, position.kmh);
        summary.headings += position.heading;
        return summary;
    }

    @Override
    public WindowSummary getResult(WindowSummary summary) {
        return summary;
    }

    @Override
    public WindowSummary merge(WindowSummary one, WindowSummary other) {
        throw new UnsupportedOperationException("tumbling windows never merge");
    }

    /** Adds the key and the start to a closed window. */
    static final class Label implements WindowFunction<WindowSummary, WindowSummary, String, TimeWindow> {
        @Override
        public void apply(String id, TimeWindow window, Iterable<WindowSummary> only, Collector<WindowSummary> out) {
            WindowSummary summary = only.iterator().next();
            summary.id = id;
            summary.startSecond = window.getStart() / 1000;
            out.collect(summary);
        }
    }
}
