package io.tracklight.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.net.Link;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** The records of one contract test, each with an ID of its own, and the work that goes on beside the test. */
final class Script implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final int TRICKLE_BYTES = 8 << 10;
    private static final Duration REST = Duration.ofMillis(300);

    private final Peer peer;
    private final List<String> expected = new ArrayList<>();
    private final List<Future<?>> steps = new ArrayList<>();
    private final ExecutorService beside = Executors.newSingleThreadExecutor();

    /** Work that may block. */
    interface Step {
        void run() throws Exception;
    }

    Script(Peer peer) {
        this.peer = peer;
    }

    static ConditionFactory patiently() {
        return await().atMost(PATIENCE)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10));
    }

    /** Waits until a count of bytes has stopped growing, but for the trickle of polls and heartbeats. */
    static long settled(LongSupplier count) {
        AtomicLong last = new AtomicLong();
        patiently().during(REST).until(() -> {
            long before = last.getAndSet(count.getAsLong());
            return last.get() - before < TRICKLE_BYTES;
        });
        return last.get();
    }

    Link link() {
        assumeTrue(peer.link().isPresent(), "the node connects to no server");
        return peer.link().orElseThrow();
    }

    /** The next records that must arrive. */
    List<String> next(int count) {
        return next(count, "Zürich 北京");
    }

    List<String> flood() {
        int length = peer.floodRecordBytes();
        // Letters at random, or compression would hide the flood.
        StringBuilder value = new StringBuilder();
        new SplittableRandom(1).ints(length, 'a', 'z' + 1).forEach(value::appendCodePoint);
        return next(2 * peer.mostBytesHeld() / length, value.toString());
    }

    private List<String> next(int count, String value) {
        List<String> lines = IntStream.range(expected.size(), expected.size() + count)
                .mapToObj(number -> "r" + number + "," + value)
                .toList();
        expected.addAll(lines);
        return lines;
    }

    /** Does a step after the earlier ones, on another thread. */
    void start(Step step) {
        steps.add(beside.submit(() -> {
            step.run();
            return null;
        }));
    }

    /** Whether all steps are over. Throws what any of them threw. */
    boolean isDone() throws ExecutionException, InterruptedException {
        for (Future<?> step : steps) {
            if (!step.isDone()) {
                return false;
            }
            step.get();
        }
        return true;
    }

    /** Waits for every record so far, and checks that the first arrivals are those and no other. */
    void assertAllArrive(Callable<List<String>> arrivals, RecordingTask task) throws Exception {
        patiently().untilAsserted(() -> {
            assertThat(isDone())
                    .as("all is handed over; warnings: %s", task.warnings())
                    .isTrue();
            assertThat(new HashSet<>(arrivals.call()).size())
                    .as("records that arrived; warnings: %s", task.warnings())
                    .isGreaterThanOrEqualTo(expected.size());
        });
        List<String> first = List.copyOf(new LinkedHashSet<>(arrivals.call()));
        assertThat(comparable(first)).isEqualTo(comparable(expected));
    }

    private List<String> comparable(List<String> lines) {
        Stream<String> brief =
                lines.stream().map(line -> line.length() < 60 ? line : line.substring(0, 20) + "… #" + line.hashCode());
        return (peer.keepsOrder() ? brief : brief.sorted()).toList();
    }

    static void assertOneClearLine(RecordingTask task) {
        patiently().alias("a warning").until(() -> !task.warnings().isEmpty());
        assertThat(task.warnings().get(0)).isNotBlank().doesNotContain("\n", "Exception", ": null");
    }

    @Override
    public void close() throws IOException {
        beside.shutdownNow();
        try (peer) {
            if (peer.link().isPresent()) {
                peer.link().get().close();
            }
        }
    }
}
