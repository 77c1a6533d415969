package io.tracklight.benchmarks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.tracklight.benchmarks.harness.BenchmarkFailure;
import io.tracklight.benchmarks.harness.Program;
import io.tracklight.benchmarks.harness.Scratch;
import io.tracklight.benchmarks.harness.Spread;
import io.tracklight.benchmarks.harness.Vitals;
import io.tracklight.benchmarks.report.Report;
import io.tracklight.benchmarks.workload.DataFolder;
import io.tracklight.benchmarks.workload.FenceSet;
import io.tracklight.testkit.net.TcpProxy;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * Feeds {@code benchmarks/soak.streaming} through a new connection each second. Each object reports once a second and is
 * replaced after half a minute, so the IDs never stop changing.
 */
public final class Soak {
    private static final int OBJECTS = 10_000;
    private static final int LIFE_SECONDS = 30;
    private static final int SAMPLES = 30;
    private static final List<String> GAUGES =
            List.of("heap after a collection, MB", "resident MB", "threads", "open files", "state on disk, MB");

    /** A gauge has grown if its median in the last third is this many times that in the middle third, and one more. */
    private static final double GROWTH = 1.1;

    private final List<double[]> samples = new ArrayList<>();

    private Soak() {}

    /** Prints the samples as they come. Fails on growth, unless the run is too short for the state to have settled. */
    public static void run(Path checkout, Scratch scratch, Duration length) throws IOException, InterruptedException {
        Path folder = scratch.emptied("soak");
        int port = TcpProxy.freePort();
        ProcessBuilder command = new ProcessBuilder(
                checkout.resolve("tracklight").toString(),
                "run",
                checkout.resolve("benchmarks/soak.streaming").toString(),
                "--checkpoint-dir=" + folder.resolve("state"),
                "--set=PORT=" + port,
                "--set=FENCES=" + new DataFolder(checkout).fences(FenceSet.COUNTIES, 1));
        Soak soak = new Soak();
        try (Program program = new Program("the soak", command, folder)) {
            await().atMost(Duration.ofMinutes(3))
                    .failFast(program::requireAlive)
                    .ignoreExceptions()
                    .untilAsserted(() -> connect(port).close());
            soak.feed(program, port, folder.resolve("state"), length.toSeconds());
            program.handle().destroy();
            program.awaitExit();
            System.out.println("\n```text\n" + String.join("\n", program.log()) + "\n```");
        }
        if (length.toMinutes() >= 10) {
            soak.requireFlat();
        }
    }

    private void feed(Program program, int port, Path state, long seconds) throws IOException, InterruptedException {
        List<String> headings = new ArrayList<>(List.of("second", "IDs so far"));
        headings.addAll(GAUGES);
        System.out.print(Report.heading(headings));
        long start = System.currentTimeMillis();
        for (long second = 1; second <= seconds; second++) {
            program.requireAlive();
            report(port, second, start + 1000 * second);
            if (second % Math.max(3, seconds / SAMPLES) == 0) {
                sample(new Vitals(program.handle()), state, second);
            }
            Thread.sleep(Math.max(0, start + 1000 * second - System.currentTimeMillis()));
        }
    }

    private static void report(int port, long second, long epochMillis) throws IOException {
        try (Socket socket = connect(port);
                OutputStream out = new BufferedOutputStream(socket.getOutputStream(), 1 << 16)) {
            for (int place = 0; place < OBJECTS; place++) {
                long age = second + place % LIFE_SECONDS;
                long id = age / LIFE_SECONDS * OBJECTS + place;
                SplittableRandom random = new SplittableRandom(id);
                double x =
                        random.nextDouble(-100, -90) + (double) (age % LIFE_SECONDS) * random.nextDouble(-0.001, 0.001);
                double y = random.nextDouble(32, 42);
                out.write(("vehicle-with-a-long-name-" + id + "," + epochMillis + "," + (float) x + "," + (float) y
                                + "\n")
                        .getBytes(UTF_8));
            }
        }
    }

    private void sample(Vitals vitals, Path state, long second) throws IOException {
        double[] values = {
            vitals.liveHeapMegabytes(),
            vitals.residentMegabytes(),
            (double) vitals.threads(),
            vitals.descriptors().size(),
            (double) bytesIn(state.toFile()) / (1 << 20)
        };
        samples.add(values);
        List<String> cells = new ArrayList<>(
                List.of(Long.toString(second), Long.toString(OBJECTS + second * OBJECTS / LIFE_SECONDS)));
        Arrays.stream(values)
                .forEach(value ->
                        cells.add(String.format(Locale.ROOT, "%.1f", value).replace(".0", "")));
        System.out.print(Report.row(cells));
    }

    private void requireFlat() {
        for (int gauge = 0; gauge < GAUGES.size(); gauge++) {
            double middle = median(gauge, 1);
            double last = median(gauge, 2);
            if (last > GROWTH * middle + 1) {
                throw new BenchmarkFailure(GAUGES.get(gauge) + " grew from " + middle + " to " + last);
            }
        }
        System.out.println("Nothing grew.");
    }

    private double median(int gauge, int third) {
        List<double[]> part = samples.subList(samples.size() * third / 3, samples.size() * (third + 1) / 3);
        return Spread.of(part.stream().mapToDouble(values -> values[gauge])).median();
    }

    /** {@code File} takes one that is removed meanwhile for empty. */
    private static long bytesIn(File file) {
        File[] entries = file.listFiles();
        return entries == null
                ? file.length()
                : Arrays.stream(entries).mapToLong(Soak::bytesIn).sum();
    }

    private static Socket connect(int port) throws IOException {
        return new Socket(InetAddress.getLoopbackAddress(), port);
    }
}
