package io.tracklight.benchmarks.harness;

import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;

/** Times a stretch in the middle of a run from outside, so that start-up, warm-up and exit are left out. */
final class Stopwatch {
    private static final int LOOK_MILLIS = 10;

    /** A run in progress. */
    interface Run {
        /** How many events it has got through. Fails if it has ended. */
        long events() throws IOException;

        List<ProcessHandle> processes();
    }

    private record Mark(long events, long nanos, double cpuSeconds, double megabytesFromDisk) {}

    private Stopwatch() {}

    /** Times from that many events on, for those seconds or up to the last event. */
    static Map<Measure, Double> time(Run run, long warmUp, double seconds, long lastEvent)
            throws IOException, InterruptedException {
        await(run, events -> events >= warmUp);
        List<Vitals> processes = run.processes().stream().map(Vitals::new).toList();
        Mark start = mark(run, processes, events -> true);
        Mark end =
                mark(run, processes, events -> events >= lastEvent || System.nanoTime() - start.nanos >= seconds * 1e9);
        double elapsed = (end.nanos - start.nanos) / 1e9;
        double events = (double) (end.events - start.events);
        Map<Measure, Double> figures = new EnumMap<>(Measure.class);
        figures.put(Measure.THROUGHPUT, events / elapsed);
        figures.put(Measure.CPU, (end.cpuSeconds - start.cpuSeconds) / events * 1e6);
        figures.put(Measure.DISK, end.megabytesFromDisk - start.megabytesFromDisk);
        figures.put(Measure.SECONDS, elapsed);
        for (Vitals process : processes) {
            figures.merge(Measure.MEMORY, process.peakMegabytes(), Double::sum);
        }
        return figures;
    }

    private static Mark mark(Run run, List<Vitals> processes, LongPredicate isDue)
            throws IOException, InterruptedException {
        long events = await(run, isDue);
        long nanos = System.nanoTime();
        double cpuSeconds = 0;
        double megabytesFromDisk = 0;
        for (Vitals process : processes) {
            cpuSeconds += process.cpuSeconds();
            megabytesFromDisk += process.megabytesFromDisk();
        }
        return new Mark(events, nanos, cpuSeconds, megabytesFromDisk);
    }

    /** Input is read in blocks, so the count is right only at a moment when it has just moved. */
    private static long await(Run run, LongPredicate isDue) throws IOException, InterruptedException {
        long started = System.nanoTime();
        long before = run.events();
        while (System.nanoTime() - started < Program.PATIENCE.toNanos()) {
            Thread.sleep(LOOK_MILLIS);
            long events = run.events();
            if (events > before && isDue.test(events)) {
                return events;
            }
            before = events;
        }
        throw new BenchmarkFailure(
                "a run stood at " + before + " events after " + Program.PATIENCE.toMinutes() + " minutes");
    }
}
