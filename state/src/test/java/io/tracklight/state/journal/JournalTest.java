package io.tracklight.state.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tracklight.format.Formats;
import io.tracklight.model.Settings;
import io.tracklight.node.Inlet;
import io.tracklight.node.Intake;
import io.tracklight.node.Messages;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import io.tracklight.node.Receiver;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Spec;
import io.tracklight.state.StateFolder;
import io.tracklight.state.store.FolderStore;
import io.tracklight.store.Store;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    private static final Reading READING =
            Planning.here().receiver(new Fed(), """
                    {"reader": {"className": "CSVFormatter"},
                     "metadata": {"featureType": "TABULAR", "fieldInfos": [{"name": "word", "source": "0", "nType": "TEXT"}]}}
                    """).plan().reading();

    @TempDir
    Path folder;

    private final RecordingTask task = new RecordingTask();
    private final RecordingOutput out = new RecordingOutput();

    private static final class Fed implements ReceiverType {
        @Override
        public Spec spec() {
            return new Spec("Fed", "receiver", "", "", List.of(Formats.READER, Formats.METADATA));
        }

        @Override
        public ReceiverPlan plan(Settings settings, PlanContext context) {
            return new ReceiverPlan.Journalled(
                    Formats.reading(settings, settings.get(Formats.READER), List.of("topic"), context),
                    (unused, inlet) -> () -> {});
        }
    }

    private Journal open(long limit) throws IOException {
        return new Journal(new FolderStore(folder), limit, task, Clock.systemUTC(), () -> {});
    }

    private static void write(Inlet.Connection connection, String text) throws IOException {
        connection.write(text.getBytes(UTF_8), 0, text.length());
    }

    private static Receiver.Progress poll(Receiver reader, int limit, RecordingOutput into) throws IOException {
        Intake intake = new Intake(READING.decodedTypes(), into);
        intake.limit(limit);
        Receiver.Progress progress = reader.poll(intake);
        into.emit(READING.complete(intake.take(), into));
        return progress;
    }

    private Map<String, byte[]> readAll(Journal journal, Map<String, byte[]> from) throws IOException {
        try (Receiver reader = journal.reader(READING, from)) {
            while (poll(reader, 1000, out) == Receiver.Progress.MORE) {}
            return reader.positions();
        }
    }

    private List<Object> words() {
        return out.rows(READING.schema()).stream().map(row -> row.get(0)).toList();
    }

    private Path segment(int number) {
        return folder.resolve(StateFolder.journal(task.nodeName())).resolve(String.valueOf(number));
    }

    @Test
    void messagesWrittenTogetherAreReadOneByOneAndAFailureReachesTheReader() throws IOException {
        RecordingOutput read = new RecordingOutput();
        Messages messages = new Messages();
        for (String peer : List.of("a", "a", "b")) {
            messages.buffer().append("\"open quote".getBytes(UTF_8));
            messages.end(peer);
        }
        try (Journal journal = open(1 << 20);
                Receiver reader = journal.reader(READING, Map.of())) {
            messages.moveTo(journal);
            poll(reader, 10, read);
            assertThat(read.rejected())
                    .extracting(RecordingOutput.Rejected::place)
                    .containsExactly("a message 1", "a message 2", "b message 3");

            journal.fail(new NodeFailure("it cannot work"));
            assertThatThrownBy(() -> poll(reader, 10, read)).hasMessage("it cannot work");
        }
    }

    @Test
    void everyRecordOfAMessageHasItsAttributes() throws IOException {
        Reading reading = Planning.here().receiver(new Fed(), """
                {"reader": {"className": "CSVFormatter"}, "metadata": {"fieldInfos": [
                  {"name": "topic", "attribute": "topic", "nType": "TEXT"},
                  {"name": "n", "source": "0", "nType": "INT32"}]}}
                """).plan().reading();
        Intake intake = new Intake(reading.decodedTypes(), out);
        try (Journal journal = open(1 << 20);
                Receiver reader = journal.reader(reading, Map.of())) {
            journal.message("a", Map.of("topic", "bus/7"), "1\nbad\n2".getBytes(UTF_8), 0, 7);
            journal.message("a", "3".getBytes(UTF_8), 0, 1);
            reader.poll(intake);
        }
        out.emit(reading.complete(intake.take(), out));

        assertThat(out.rows(reading.schema()))
                .map(Object::toString)
                .containsExactly("[bus/7, 1]", "[bus/7, 2]", "[null, 3]");
    }

    @Test
    void rejectedMessageIsADeadLetterAtItsPlace() throws IOException {
        try (Journal journal = open(1 << 20)) {
            journal.message("queue", "one".getBytes(UTF_8), 0, 3);
            journal.reject("queue", "it is an object", "two".getBytes(UTF_8));
            readAll(journal, Map.of());
        }

        assertThat(words()).containsExactly("one");
        assertThat(out.rejected())
                .map(letter -> letter.place() + ": " + letter.reason())
                .containsExactly("queue message 2: it is an object");
    }

    @Test
    void connectionsKeepTheirOwnHalfLines() throws IOException {
        try (Journal journal = open(1 << 20)) {
            Inlet.Connection a = journal.connect("a");
            Inlet.Connection b = journal.connect("b");
            write(a, "on");
            write(b, "two\nthr");
            write(a, "e\nlast");
            journal.message("c", "whole".getBytes(UTF_8), 0, 5);
            a.end(true);
            b.end(false);
            readAll(journal, Map.of());
        }
        assertThat(words()).containsExactly("two", "one", "whole", "last");
        assertThat(out.rejected()).extracting(RecordingOutput.Rejected::text).containsExactly("thr");
    }

    @Test
    void aReaderGoesOnFromAnyPositionWithTheSameEventIds() throws IOException {
        SplittableRandom random = new SplittableRandom(7);
        RecordingOutput resumed = new RecordingOutput();
        try (Journal journal = open(1 << 16)) {
            List<Inlet.Connection> peers = List.of(journal.connect("a"), journal.connect("b"), journal.connect("c"));
            for (int i = 0; i < 600; i++) {
                write(peers.get(random.nextInt(3)), "w" + i + (random.nextBoolean() ? "\nx\ny\nz" : ""));
            }
            for (Inlet.Connection peer : peers) {
                peer.end(true);
            }
            journal.finish();
            readAll(journal, Map.of());
            Map<String, byte[]> positions = Map.of();
            for (Receiver.Progress progress = null; progress != Receiver.Progress.FINISHED; ) {
                try (Receiver reader = journal.reader(READING, positions)) {
                    progress = poll(reader, 1 + random.nextInt(4), resumed);
                    positions = reader.positions();
                }
            }
        }
        assertThat(segment(2)).exists();
        assertThat(out.eventIds()).hasSizeGreaterThan(600).doesNotHaveDuplicates();
        assertThat(resumed.eventIds()).isEqualTo(out.eventIds());
    }

    @Test
    void aRestartNeverJoinsAHalfLineToWhatComesNext() throws IOException {
        try (Journal killed = open(1 << 20)) {
            Inlet.Connection connection = killed.connect("a");
            write(connection, "one\nhal");
            write(connection, "f\ntorn\n");
        }
        byte[] whole = Files.readAllBytes(segment(1));
        Files.write(segment(1), Arrays.copyOf(whole, whole.length - 2));

        try (Journal journal = open(1 << 20)) {
            write(journal.connect("a"), "two\n");
            readAll(journal, Map.of());
        }

        assertThat(words()).containsExactly("one", "two");
        assertThat(out.rejected()).hasSize(2);
        assertThat(out.reasons()).contains("unreadable journal");
    }

    @Test
    void aFullJournalStopsIntakeUntilItIsTrimmed() throws Exception {
        try (Journal journal = open(4096)) {
            Inlet.Connection connection = journal.connect("a");
            while (!journal.isFull()) {
                write(connection, "early\n");
            }
            FutureTask<Boolean> blocked = new FutureTask<>(() -> {
                write(connection, "late\n");
                return true;
            });
            new Thread(blocked).start();
            await().until(() -> !task.warnings().isEmpty());
            assertThat(blocked).isNotDone();

            Map<String, byte[]> positions = readAll(journal, Map.of());
            journal.trim(positions);

            assertThat(blocked.get(5, TimeUnit.SECONDS)).isTrue();
            assertThat(segment(1)).doesNotExist();
            readAll(journal, positions);
        }
        assertThat(words()).endsWith("early", "late");
    }

    @Test
    void aMissingSegmentStopsTheRun() throws IOException {
        Map<String, byte[]> positions;
        try (Journal journal = open(1 << 20)) {
            write(journal.connect("a"), "one\n");
            positions = readAll(journal, Map.of());
        }
        Files.delete(segment(1));

        assertThatThrownBy(() -> open(1 << 20).reader(READING, positions)).hasMessageContaining("is missing");
    }

    /** A store whose next write, once {@code full} is set, stops short of its last byte and fails. */
    private Store fillingUp(AtomicBoolean full) {
        Store real = new FolderStore(folder);
        return (Store) Proxy.newProxyInstance(
                Store.class.getClassLoader(), new Class<?>[] {Store.class}, (proxy, method, arguments) -> {
                    Object result = method.invoke(real, arguments);
                    if (!(result instanceof Store.Output file)) {
                        return result;
                    }
                    return new Store.Output() {
                        @Override
                        public void write(byte[] bytes, int from, int length) throws IOException {
                            if (full.getAndSet(false)) {
                                file.write(bytes, from, length - 1);
                                throw new IOException("No space left on device");
                            }
                            file.write(bytes, from, length);
                        }

                        @Override
                        public void sync() throws IOException {
                            file.sync();
                        }

                        @Override
                        public void close() throws IOException {
                            file.close();
                        }
                    };
                });
    }

    @Test
    void aWriteThatAFullDiskToreLeavesNoTraceInTheNextRunsReplay() throws IOException {
        AtomicBoolean full = new AtomicBoolean();
        try (Journal journal = new Journal(fillingUp(full), 1 << 20, task, Clock.systemUTC(), () -> {})) {
            Inlet.Connection connection = journal.connect("a");
            write(connection, "one\nt");
            full.set(true);
            write(connection, "wo\n");
            write(connection, "three\n");
        }

        try (Journal next = open(1 << 20)) {
            next.trim(readAll(next, Map.of()));
        }

        assertThat(words()).containsExactly("one", "two", "three");
        assertThat(segment(2).resolveSibling("").toFile().list()).containsExactly("2");
    }

    @Test
    @Timeout(60)
    void oneMessageAboveTheLimitDoesNotStopIntakeForGood() throws IOException {
        try (Journal journal = open(1000)) {
            journal.message("a", "x".repeat(2000).getBytes(UTF_8), 0, 2000);
            Map<String, byte[]> checkpointed = readAll(journal, Map.of());
            journal.trim(checkpointed);
            assertThat(journal.needsCheckpoint(journal.reader(READING, checkpointed)))
                    .isFalse();

            journal.message("a", "next".getBytes(UTF_8), 0, 4);
            journal.trim(readAll(journal, checkpointed));

            assertThat(journal.isFull()).isFalse();
        }
        assertThat(words()).hasSize(2).endsWith("next");
    }

    @Test
    void aFillingJournalAsksForACheckpointOnlyOnceThatCanFreeSomething() throws IOException {
        try (Journal journal = open(100_000);
                Receiver reader = journal.reader(READING, Map.of())) {
            for (int message = 0; message < 60; message++) {
                journal.message("a", "x".repeat(1000).getBytes(UTF_8), 0, 1000);
            }

            poll(reader, 5, out);
            assertThat(journal.needsCheckpoint(reader)).isFalse();
            poll(reader, 15, out);
            assertThat(journal.needsCheckpoint(reader)).isTrue();
        }
    }

    private static void identified(Journal journal, int from, int to) throws IOException {
        Messages messages = new Messages();
        for (int identity = from; identity < to; identity++) {
            messages.buffer().append(("word" + identity).getBytes(UTF_8));
            messages.end("queue", Map.of(), identity);
            if (messages.isFull()) {
                messages.moveTo(journal);
            }
        }
        messages.moveTo(journal);
    }

    @Test
    void identitiesOutlastTheirSegmentsButNotATornMessage() throws IOException {
        try (Journal journal = open(1 << 20)) {
            identified(journal, 1, 3);
            journal.reject("queue", "it is an object", new byte[1], 3);
            journal.message("queue", "nameless".getBytes(UTF_8), 0, 8);
        }
        Map<String, byte[]> checkpointed;
        try (Journal journal = open(1 << 20)) {
            identified(journal, 4, 5);
            checkpointed = readAll(journal, Map.of());
            journal.trim(checkpointed);
            identified(journal, 5, 7);
        }
        byte[] written = Files.readAllBytes(segment(2));
        Files.write(segment(2), Arrays.copyOf(written, written.length - 1));

        try (Journal journal = open(1 << 20)) {
            readAll(journal, checkpointed);
            assertThat(segment(1)).doesNotExist();
            assertThat(journal.lastIdentities()).containsExactly(1, 2, 3, 4, 5);
        }
        assertThat(words()).containsExactly("word1", "word2", "nameless", "word4", "word5");
    }

    @Test
    void onlyTheLastIdentitiesAreKept() throws IOException {
        try (Journal journal = open(1 << 30)) {
            identified(journal, 1, 60_001);

            assertThat(journal.lastIdentities())
                    .isEqualTo(LongStream.rangeClosed(10_001, 60_000).toArray());
        }
    }
}
