package io.tracklight.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.tracklight.benchmarks.workload.Workload;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * From a socket to a socket, at fixed rates. A record's latency runs from the time at which it was due to be sent, so a
 * stall counts for every record that it delays, to the arrival of its first line. Its number travels as its heading.
 */
final class SocketContest extends Contest {
    private static final int BUSY_RATE = 50_000;
    private static final int CALM_RATE = 100;
    private static final String NUMBER = "\"heading\":";

    SocketContest(Workload workload, Launcher launcher) {
        super(workload, launcher);
    }

    @Override
    void deliver(Contender contender, Trial trial) throws IOException, InterruptedException {
        long expected = expectedRecords(trial);
        List<String> lines = Collections.synchronizedList(new ArrayList<>());
        try (Wires wires = new Wires(lines::add);
                Program program = launcher.start(contender, wires.carrying(trial));
                OutputStream feed = wires.feedOf(program)) {
            Files.copy(Path.of(trial.input()), feed);
            until(program, () -> lines.size() >= expected);
            Files.write(Path.of(trial.output()), List.copyOf(lines));
        }
    }

    @Override
    public Map<Measure, Double> measure(Contender contender, double scale) throws IOException {
        int warm = (int) workload.warmUp();
        int busy = warm + (int) (BUSY_RATE * workload.seconds() * scale);
        int calm = busy + (int) (CALM_RATE * workload.seconds() * scale);
        Trial trial = trial(timedInput(scale), 1, NULL_DEVICE);
        Records records = new Records(Path.of(trial.input()), calm);
        // Moves the records out of the young generation, so that this process's own pauses stay short.
        System.gc();
        try (Wires wires = new Wires(records::arrive);
                Program program = launcher.start(contender, wires.carrying(trial));
                OutputStream feed = new BufferedOutputStream(wires.feedOf(program))) {
            int[] ends = {1, warm, busy, calm};
            for (int stretch = 0; stretch < ends.length; stretch++) {
                int from = stretch == 0 ? 0 : ends[stretch - 1];
                int to = ends[stretch];
                records.send(feed, from, to, to == calm ? CALM_RATE : BUSY_RATE);
                until(program, () -> records.haveArrived(from, to));
            }
        }
        Map<Measure, Double> figures = new EnumMap<>(Measure.class);
        figures.put(Measure.P50_BUSY, records.millis(warm, busy, 0.5));
        figures.put(Measure.P99_BUSY, records.millis(warm, busy, 0.99));
        figures.put(Measure.P50_CALM, records.millis(busy, calm, 0.5));
        figures.put(Measure.P99_CALM, records.millis(busy, calm, 0.99));
        return figures;
    }

    private static void until(Program program, Callable<Boolean> condition) {
        await("all records")
                .atMost(Program.PATIENCE)
                .failFast(program::requireAlive)
                .until(condition);
    }

    /** The input's first records that pass the filter, numbered, with their times. */
    private static final class Records {
        private final byte[][] lines;
        private final long[] due;
        private final AtomicLongArray arrived;

        Records(Path input, int count) throws IOException {
            try (Stream<String> all = Files.lines(input)) {
                List<String> moving = all.filter(line -> Double.parseDouble(line.split(",")[4]) > 5)
                        .limit(count)
                        .toList();
                lines = new byte[count][];
                for (int number = 0; number < count; number++) {
                    String line = moving.get(number);
                    lines[number] = (line.substring(0, line.lastIndexOf(',') + 1) + number + "\n").getBytes(UTF_8);
                }
            }
            due = new long[count];
            arrived = new AtomicLongArray(count);
        }

        void send(OutputStream feed, int from, int to, int rate) throws IOException {
            long start = System.nanoTime();
            for (int number = from; number < to; number++) {
                due[number] = start + (number - from) * 1_000_000_000L / rate;
                while (due[number] - System.nanoTime() > 0) {
                    feed.flush();
                    LockSupport.parkNanos(due[number] - System.nanoTime());
                }
                feed.write(lines[number]);
            }
            feed.flush();
        }

        void arrive(String line) {
            int start = line.indexOf(NUMBER) + NUMBER.length();
            arrived.compareAndSet(Integer.parseInt(line, start, line.indexOf(',', start), 10), 0, System.nanoTime());
        }

        boolean haveArrived(int from, int to) {
            return IntStream.range(from, to).allMatch(number -> arrived.get(number) != 0);
        }

        double millis(int from, int to, double quantile) {
            long[] nanos = IntStream.range(from, to)
                    .mapToLong(number -> arrived.get(number) - due[number])
                    .sorted()
                    .toArray();
            return (double) nanos[(int) Math.ceil(quantile * nanos.length) - 1] / 1e6;
        }
    }
}
