package io.tracklight.connector.file;

import static io.tracklight.testkit.contract.Lines.numbered;
import static io.tracklight.testkit.contract.Lines.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.connector.ReceiverRun;
import io.tracklight.node.Intake;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Reading;
import io.tracklight.node.Receiver;
import io.tracklight.store.Folder;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.Lines;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class FileReceiverTest extends FolderReading {
    private final RecordingTask watching = new RecordingTask();
    private final RecordingTask once = RecordingTask.runningOnce();

    private void append(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text, StandardOpenOption.APPEND);
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        return packed.toByteArray();
    }

    @Test
    void halfWrittenLineWaitsForItsEndAcrossARestart() throws IOException {
        write("a.csv", "v0,1\nv1,5");
        ReceiverRun run = single(watching, Map.of());
        assertThat(run.until(Receiver.Progress.IDLE::equals).lines()).containsExactly("v0,1");
        run.restart();
        append("a.csv", "0.5\n");
        assertThat(run.awaitLines(2)).containsExactly("v0,1", "v1,50.5");
    }

    @Test
    void onceReadsWhatWasThereAtTheStartWithItsLastLine() throws IOException {
        write("a.csv", "a,1\na,2");
        ReceiverRun run = single(once, Map.of());
        run.poll(1);
        append("a.csv", "\na,3\n");
        assertThat(run.finish().lines()).containsExactly("a,1", "a,2");
        assertThat(run.receiver().progress()).isEqualTo(1);
    }

    @Test
    void missingFileFailsOnceAndIsOtherwiseWaitedFor() throws IOException {
        ReceiverRun failing = single(once, Map.of());
        assertThatThrownBy(failing::finish)
                .isInstanceOf(NodeFailure.class)
                .hasMessageContaining("a.csv does not exist");
        ReceiverRun run = single(watching, Map.of()).until(Receiver.Progress.IDLE::equals);
        write("a.csv", "a,1\n");
        assertThat(run.awaitLines(1)).containsExactly("a,1");
        assertThat(watching.warnings()).singleElement().asString().endsWith("waiting for it");
    }

    @Test
    void restartsAtRandomPlacesGiveTheSameRecordsAndEventIds() throws IOException {
        write("1.csv", text(numbered("a", 0, 12_000)));
        Files.write(folder.resolve("2.csv.gz"), gzip(text(numbered("a", 12_000, 24_000))));
        write("3.csv", "a,24000");
        ReceiverRun steady = whole(once, Map.of()).finish();
        ReceiverRun restarted = whole(once, Map.of());
        SplittableRandom random = new SplittableRandom(7);
        while (restarted.poll(1 + random.nextInt(1500)) != Receiver.Progress.FINISHED) {
            restarted.restart();
        }
        assertThat(restarted.lines()).isEqualTo(numbered("a", 0, 24_001));
        assertThat(restarted.output().eventIds()).isEqualTo(steady.output().eventIds());
    }

    @Test
    void replacedFileIsReadFromItsStartWithNewEventIdsThatAReplayRepeats() throws IOException {
        write("a.csv", "a,1\na,2\n");
        ReceiverRun first = single(once, Map.of()).finish();
        Map<String, byte[]> saved = first.checkpoint();
        write("a.csv", "a,1\nb,2\nb,3\n");
        ReceiverRun second = single(once, saved).finish();
        assertThat(second.lines()).containsExactly("a,1", "b,2", "b,3");
        assertThat(second.output().eventIds())
                .doesNotContainAnyElementsOf(first.output().eventIds())
                .isEqualTo(single(once, saved).finish().output().eventIds());
        assertThat(once.infos().get(0)).contains("a.csv was replaced or truncated");
    }

    @Test
    void truncationRejectsTheFragmentThatWasWaiting() throws IOException {
        write("a.csv", "a,1\na,2\na,");
        ReceiverRun run = single(watching, Map.of()).until(Receiver.Progress.IDLE::equals);
        write("a.csv", "b,1\n");
        assertThat(run.awaitLines(3)).containsExactly("a,1", "a,2", "b,1");
        assertThat(run.output().rejected())
                .extracting(RecordingOutput.Rejected::text)
                .containsExactly("a,");
    }

    @Test
    void fileOverwrittenInTheMiddleOfReadingIsNotMixedWithItsSuccessor() throws IOException {
        write("a.csv", text(numbered("a", 0, 20_000)));
        ReceiverRun run = single(once, Map.of());
        run.poll(10);
        write("a.csv", text(numbered("b", 0, 20_000)));
        List<String> lines = run.finish().lines();
        int old = lines.size() - 20_000;
        assertThat(lines.subList(0, old)).isEqualTo(numbered("a", 0, old));
        assertThat(lines.subList(old, lines.size())).isEqualTo(numbered("b", 0, 20_000));
    }

    @Test
    void restOfARotatedFileComesBeforeItsSuccessor() throws IOException {
        write("a.csv", "a,1\n");
        write("other.csv", "a,1\nx,9\n");
        ReceiverRun run = single(watching, Map.of()).until(Receiver.Progress.IDLE::equals);
        append("a.csv", "a,2\n");
        move("a.csv", "a.csv.1");
        write("a.csv", "a,1\na,3\n");
        assertThat(run.awaitLines(4)).containsExactly("a,1", "a,2", "a,1", "a,3");
    }

    @Test
    void renamedCopiedAndPackedFilesAreNotReadAgain() throws IOException {
        write("a.log", "a,1\n");
        write("b.csv", "b,1\n");
        Map<String, byte[]> saved = whole(once, Map.of()).finish().checkpoint();
        move("b.csv", "done-b.csv");
        write("a.log.1", "a,1\na,2\n");
        write("a.log", "a,33\n");
        ReceiverRun second = whole(once, saved).finish();
        assertThat(second.lines()).containsExactly("a,2", "a,33");

        Files.write(folder.resolve("a.log.2.gz"), gzip("a,1\na,2\n"));
        Files.delete(folder.resolve("a.log.1"));
        move("a.log", "a.log.1");
        write("a.log", "a,4\n");
        assertThat(whole(once, second.checkpoint()).finish().lines()).containsExactly("a,4");
    }

    @Test
    void filesAreReadByNameAndNumberWithoutHiddenAndTemporaryOnes() throws IOException {
        List<String> ordered =
                List.of("a.log.2", "a.log.1", "a.log", "b.log-20270101", "b.log", "part-2.csv", "part-10.csv");
        for (String name : List.of(".hidden", "_SUCCESS", "~$book.csv", "x.csv.tmp", "x.csv.part", "x.csv~")) {
            write(name, "skipped,1\n");
        }
        for (int i = ordered.size() - 1; i >= 0; i--) {
            write(ordered.get(i), "a," + i + "\n");
        }
        Files.createDirectory(folder.resolve("sub"));
        assertThat(whole(once, Map.of()).finish().lines()).isEqualTo(numbered("a", 0, ordered.size()));
    }

    @Test
    void patternOrAFileAsTheFolderNarrowsWhatIsRead() throws IOException {
        write("a.csv", "a,1\n");
        write("notes.txt", "n,1\n");
        for (String keys : List.of("'directoryPath': 'a.csv'", "'directoryPath': '.', 'fileNamePattern': '*.csv'")) {
            assertThat(open(new TextFileReceiver(), keys, once, Map.of())
                            .finish()
                            .lines())
                    .containsExactly("a,1");
        }
    }

    @Test
    void gzipFileThatIsStillWrittenIsWaitedForButUnderOnceIsADeadLetter() throws IOException {
        List<String> lines = numbered("a", 0, 3000);
        byte[] packed = gzip(String.join("\n", lines));
        Path file = folder.resolve("a.gz");
        Files.write(file, Arrays.copyOf(packed, packed.length / 2));
        assertThat(whole(once, Map.of()).finish().output().reasons())
                .contains("the rest of a gzip file cannot be unpacked");

        ReceiverRun run = whole(watching, Map.of()).until(Receiver.Progress.IDLE::equals);
        Files.write(file, Arrays.copyOfRange(packed, packed.length / 2, packed.length), StandardOpenOption.APPEND);
        assertThat(run.awaitLines(3000)).isEqualTo(lines);
        assertThat(run.output().rejected()).isEmpty();
    }

    @Test
    void singleFileThatWasAwayGoesOnWhereItWas() throws IOException {
        write("a.csv", "a,1\n");
        Map<String, byte[]> saved = single(once, Map.of()).finish().checkpoint();
        move("a.csv", ".away");
        saved = single(watching, saved).until(Receiver.Progress.IDLE::equals).checkpoint();
        move(".away", "a.csv");
        append("a.csv", "a,2\n");
        assertThat(single(once, saved).finish().lines()).containsExactly("a,2");
    }

    @Test
    void namesThatAreNotValidTextAreRead() throws IOException {
        Files.writeString(Path.of(URI.create(folder.toUri() + "%FE.csv")), "a,1\n");
        Files.writeString(Path.of(URI.create(folder.toUri() + "%FF.csv")), "a,2\n");
        assertThat(whole(once, Map.of()).finish().lines()).containsExactly("a,1", "a,2");
    }

    @Test
    void twoNodesOnOneFileGiveDifferentEventIds() {
        TrackedFile file = new TrackedFile(new Folder.Entry("a.csv", 0, 0, 0), 0);
        assertThat(file.source("one").identity())
                .isNotEqualTo(file.source("two").identity());
    }

    @Test
    void pacingLetsTheSetRowsThroughEachPeriod() throws IOException {
        write("a.csv", text(numbered("a", 0, 10)));
        Reading reading = Lines.receiver(Planning.in(folder), new SingleTextFileReceiver(), "'filePath': 'a.csv'")
                .plan()
                .reading();
        AtomicLong clock = new AtomicLong();
        Receiver file = new FileReceiver(Watched.localFile(folder.resolve("a.csv")), reading, once, Map.of());
        try (Receiver paced = new PacedReceiver(file, 3, Duration.ofSeconds(1), clock::get)) {
            Intake intake = new Intake(reading.decodedTypes(), new RecordingOutput());
            List<Integer> counts = new ArrayList<>();
            for (long millis : new long[] {0, 999, 1000, 9000}) {
                clock.set(TimeUnit.MILLISECONDS.toNanos(millis));
                paced.poll(intake);
                counts.add(intake.take().size());
            }
            assertThat(counts).containsExactly(3, 0, 3, 3);
        }
    }
}
