package io.tracklight.benchmarks.live;

import com.fasterxml.jackson.databind.JsonNode;
import io.tracklight.benchmarks.harness.BenchmarkFailure;
import io.tracklight.benchmarks.harness.Machine;
import io.tracklight.benchmarks.harness.Scratch;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.HdrHistogram.Histogram;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code benchmarks/run-live}. It prints Markdown. */
@Command(
        name = "benchmarks/run-live",
        description = "Loads a studio's live layer with updates, subscribers and box queries, with its history on.",
        sortOptions = false,
        showDefaultValues = true)
public final class LiveBenchmark implements Callable<Integer> {
    private static final double VIEW_SHARE = 0.02;
    private static final double QUERY_SHARE = 0.01;
    private static final int QUERIES_PER_SECOND = 10;
    private static final int SLOW_BYTES_PER_SECOND = 1_000_000;
    private static final long READ_PAUSE_NANOS = 5_000_000;
    private static final long CATCH_UP_NANOS = 30_000_000_000L;

    @Option(names = "--features", paramLabel = "N")
    int features = 100_000;

    @Option(names = "--rate", paramLabel = "N", description = "Updates a second.")
    int rate = 50_000;

    @Option(names = "--whole", paramLabel = "N", description = "Subscribers to the whole layer.")
    int whole = 5;

    @Option(names = "--areas", paramLabel = "N", description = "Subscribers to a fiftieth of the area.")
    int areas = 40;

    @Option(names = "--slow", paramLabel = "N", description = "Subscribers to the whole layer that read 1 MB a second.")
    int slow = 5;

    @Option(names = "--warm-up", paramLabel = "SECONDS")
    int warmUp = 15;

    @Option(names = "--seconds", paramLabel = "SECONDS", description = "How long it measures.")
    int seconds = 40;

    @Option(names = "--heap", paramLabel = "SIZE", description = "The studio's, as for -Xmx.")
    String heap = "512m";

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Audience> audiences = new ArrayList<>();
    private volatile boolean measuring;
    private volatile boolean loading = true;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new LiveBenchmark()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        if (features < 1 || features > 900_000 || warmUp < 1 || seconds < 1 || (long) rate * warmUp < features) {
            System.err.println("error: there may be up to 900,000 features, and each must report within the warm-up");
            return CommandLine.ExitCode.USAGE;
        }
        Path checkout = Path.of(System.getProperty("tracklight.root", "")).toAbsolutePath();
        try (Scratch scratch = new Scratch(checkout);
                StudioProcess studio = new StudioProcess(checkout, scratch.emptied("live"), heap);
                SocketChannel channel = Frames.open(studio.address(), "broadcast")) {
            Fleet fleet = new Fleet(features);
            subscribe("subscribers to the whole layer", whole, 0, studio, () -> Fleet.Box.ALL);
            subscribe("subscribers to 2% of the area", areas, 0, studio, () -> Fleet.Box.random(random, VIEW_SHARE));
            subscribe(
                    "subscribers to the whole layer, reading 1 MB/s",
                    slow,
                    SLOW_BYTES_PER_SECOND,
                    studio,
                    () -> Fleet.Box.ALL);
            long sent = load(studio, fleet, channel);
            check(studio, fleet, sent);
            return 0;
        } catch (BenchmarkFailure | ExecutionException e) {
            System.err.println(
                    "error: " + Objects.requireNonNullElse(e.getCause(), e).getMessage());
            return 1;
        }
    }

    private void subscribe(String name, int count, int bytesPerSecond, StudioProcess studio, Supplier<Fleet.Box> boxes)
            throws IOException {
        List<Subscriber> members = new ArrayList<>();
        while (members.size() < count) {
            members.add(new Subscriber(studio.address(), new Fleet(features), boxes.get()));
        }
        if (!members.isEmpty()) {
            audiences.add(new Audience(name, members, bytesPerSecond));
        }
    }

    /** Measures and reports, and returns how many updates were sent. */
    private long load(StudioProcess studio, Fleet fleet, SocketChannel channel) throws Exception {
        Broadcaster broadcaster = new Broadcaster(fleet, rate);
        ExecutorService threads = Executors.newFixedThreadPool(2);
        Future<Long> sent = threads.submit(() -> broadcaster.run(channel));
        Future<?> reading = threads.submit(() -> keepReading(broadcaster));
        Thread.sleep(1000);
        query(studio, warmUp - 1);

        JsonNode before = studio.summary();
        double cpuBefore = studio.cpuSeconds();
        long start = System.nanoTime();
        measuring = true;
        Histogram latencies = query(studio, seconds);
        measuring = false;
        JsonNode after = studio.summary();
        double elapsed = (System.nanoTime() - start) / 1e9;
        double cores = (studio.cpuSeconds() - cpuBefore) / elapsed;
        long liveHeap = studio.liveHeapMegabytes();
        broadcaster.stop();
        loading = false;
        reading.get();

        long taken = after.path("updates").asLong() - before.path("updates").asLong();
        long skipped = after.path("historySkipped").asLong()
                - before.path("historySkipped").asLong();
        System.out.printf(
                Locale.ROOT,
                """
                %s

                %,d live features. Over %d s the studio took %,.0f of the %,d updates a second on offer, on %.2f cores.
                Its history left out %.1f%% of them. Of a heap of %s, %d MB were live at the end; the process peaked at %d MB.

                | | A second, each | Median, ms | 99%%, ms | Worst, ms |
                | --- | --- | --- | --- | --- |
                """,
                Machine.describe(),
                after.path("count").asInt(),
                seconds,
                taken / elapsed,
                rate,
                cores,
                100.0 * skipped / taken,
                heap,
                liveHeap,
                studio.peakResidentMegabytes());
        audiences.forEach(audience -> System.out.println(audience.row(elapsed)));
        System.out.println(row("box queries for 1% of the area", latencies.getTotalCount() / elapsed, latencies));
        return sent.get();
    }

    static String row(String name, double perSecond, Histogram micros) {
        return String.format(
                Locale.ROOT,
                "| %s | %,.0f | %,.0f | %,.0f | %,.0f |",
                name,
                perSecond,
                micros.getValueAtPercentile(50) / 1e3,
                micros.getValueAtPercentile(99) / 1e3,
                micros.getMaxValue() / 1e3);
    }

    private boolean keepReading(Broadcaster broadcaster) throws IOException {
        while (loading) {
            for (Audience audience : audiences) {
                audience.read(broadcaster, measuring);
            }
            LockSupport.parkNanos(READ_PAUSE_NANOS);
        }
        return true;
    }

    /** Each query's time counts from when it was due. */
    private Histogram query(StudioProcess studio, int forSeconds) throws IOException, InterruptedException {
        Histogram micros = new Histogram(2);
        long start = System.nanoTime();
        for (int query = 1; query <= forSeconds * QUERIES_PER_SECOND; query++) {
            long due = start + query * 1_000_000_000L / QUERIES_PER_SECOND;
            TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
            studio.items(Fleet.Box.random(random, QUERY_SHARE));
            micros.recordValue(Math.max(0, System.nanoTime() - due) / 1000);
        }
        return micros;
    }

    private void check(StudioProcess studio, Fleet fleet, long sent) throws IOException {
        long end = System.nanoTime() + CATCH_UP_NANOS;
        List<Subscriber> all = audiences.stream()
                .flatMap(audience -> audience.members().stream())
                .toList();
        List<Subscriber> behind = new ArrayList<>(all);
        while (!behind.isEmpty() || studio.summary().path("updates").asLong() < sent) {
            if (System.nanoTime() > end) {
                throw new BenchmarkFailure(
                        behind.size() + " subscribers did not get the final states: " + studio.summary());
            }
            for (Subscriber subscriber : all) {
                subscriber.read(Audience.UNLIMITED, update -> {});
            }
            behind.removeIf(subscriber -> subscriber.hasFinalStates(sent));
            LockSupport.parkNanos(READ_PAUSE_NANOS);
        }
        for (Subscriber subscriber : all) {
            subscriber.close();
        }
        Fleet.Box box = Fleet.Box.random(random, QUERY_SHARE);
        List<Long> inBox = LongStream.range(sent - features, sent)
                .filter(update -> fleet.isIn(box, update))
                .boxed()
                .toList();
        if (!studio.updatesIn(box).equals(inBox)) {
            throw new BenchmarkFailure("a box query did not give the final states");
        }
        System.out.printf("%nAll %d subscribers ended with the right states, and so did a box query.%n", all.size());
    }
}
