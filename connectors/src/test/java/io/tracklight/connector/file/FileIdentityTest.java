package io.tracklight.connector.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.connector.ReceiverRun;
import io.tracklight.node.Receiver;
import io.tracklight.testkit.RecordingTask;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that were found after the last checkpoint keep their event IDs through a crash. */
class FileIdentityTest extends FolderReading {
    private final RecordingTask task = new RecordingTask();

    private ReceiverRun open(boolean wholeFolder, Map<String, byte[]> positions) throws IOException {
        return wholeFolder ? whole(task, positions) : single(task, positions);
    }

    private static List<String> eventIds(ReceiverRun run, int lines) {
        run.awaitLines(lines);
        assertThat(run.until(Receiver.Progress.IDLE::equals).lines()).hasSize(lines);
        return List.copyOf(run.output().eventIds());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void replacedTwice(boolean wholeFolder) throws IOException {
        write("a.csv", "a,1\n");
        ReceiverRun run = open(wholeFolder, Map.of());
        run.awaitLines(1);
        Map<String, byte[]> saved = run.checkpoint();
        write("a.csv", "b,22\n");
        run.awaitLines(2);
        write("a.csv", "c,333\n");
        List<String> delivered = eventIds(run, 3);

        assertThat(eventIds(open(wholeFolder, saved), 1)).containsExactly(delivered.get(2));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void renamedBeforeTheFirstCheckpoint(boolean wholeFolder) throws IOException {
        write("a.csv", "a,1\n");
        ReceiverRun run = open(wholeFolder, Map.of());
        run.awaitLines(1);
        move("a.csv", "a.csv.1");
        write("a.csv", "a,1\nb,2\n");
        run.awaitLines(3);
        move("a.csv.1", "a.csv.2");
        move("a.csv", "a.csv.1");
        write("a.csv", "a,1\nc,3\nc,4\n");
        List<String> delivered = eventIds(run, 6);

        assertThat(eventIds(open(wholeFolder, Map.of()), 6))
                .isEqualTo(delivered)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void copiedAndTruncatedWhileTheRunIsDown(boolean wholeFolder) throws IOException {
        write("a.csv", "a,1\n");
        List<String> delivered = eventIds(open(wholeFolder, Map.of()), 1);
        Files.copy(folder.resolve("a.csv"), folder.resolve("a.csv.1"));
        write("a.csv", "b,22\n");

        ReceiverRun replay = open(wholeFolder, Map.of());
        assertThat(replay.awaitLines(2)).containsExactly("a,1", "b,22");
        assertThat(eventIds(replay, 2)).startsWith(delivered.get(0));
    }

    @Test
    void replayReadsFilesInTheOrderThatTheyCame() throws IOException {
        write("z.csv", "a,1\n");
        ReceiverRun run = open(true, Map.of());
        run.awaitLines(1);
        write("a.csv", "a,2\n");
        List<String> delivered = eventIds(run, 2);
        move("z.csv", "done.csv");

        assertThat(eventIds(open(true, Map.of()), 2)).isEqualTo(delivered);
    }

    @Test
    void fileThatWasStillToBeReadAtTheCheckpointIsKnownByItsStart() throws IOException {
        write("1.csv", "a,1\na,2\n");
        write("2.csv", "b,1\n");
        ReceiverRun run = open(true, Map.of());
        run.poll(1);
        Map<String, byte[]> saved = run.checkpoint();
        List<String> delivered = eventIds(run, 3);
        move("2.csv", "done.csv");

        assertThat(eventIds(open(true, saved), 2)).isEqualTo(delivered.subList(1, 3));
    }

    @Test
    void notesLastUntilBothKeptCheckpointsKnowTheFile() throws IOException {
        write("a.csv", "a,1\n");
        ReceiverRun run = open(false, Map.of());
        run.awaitLines(1);

        run.checkpoint();
        assertThat(task.ledger().entries()).hasSize(1);
        run.checkpoint();
        assertThat(task.ledger().entries()).isEmpty();
    }
}
