package io.tracklight.connector.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.node.NodeFailure;
import io.tracklight.node.Sender;
import io.tracklight.node.SenderPlan;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.Lines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FileSenderTest {
    @TempDir
    Path folder;

    private final RecordingTask task = new RecordingTask();
    private final RecordingOutput rejects = new RecordingOutput();

    private SenderPlan plan(String path) {
        return Lines.sender(Planning.in(folder), new FileSender(), "'filePath': '" + path + "'")
                .plan();
    }

    private void send(String path, String... lines) throws IOException {
        try (Sender sender = plan(path).factory().open(task)) {
            sender.send(Lines.batch(lines), rejects);
            sender.sync(rejects);
        }
    }

    /** Leaves the files as a run does that is killed after its last write. */
    private Path sendAndCrash(String... lastLines) throws IOException {
        Path note = folder.resolve(".out.csv.writing");
        byte[] left;
        try (Sender sender = plan("out.csv").factory().open(task)) {
            sender.send(Lines.batch("a,1"), rejects);
            sender.send(Lines.batch(lastLines), rejects);
            left = Files.readAllBytes(note);
        }
        Files.write(note, left);
        return folder.resolve("out.csv");
    }

    @Test
    void appendsInFoldersThatItMakesAndLeavesNothingElse() throws IOException {
        send("new/deep/out.csv", "a,1");
        send("new/deep/out.csv", "a,2");
        assertThat(folder.resolve("new/deep/out.csv")).content().isEqualTo("a,1\na,2\n");
        assertThat(folder.resolve("new/deep").toFile().list()).containsExactly("out.csv");
    }

    @Test
    void writeTornAtAnyByteIsTakenBack() throws IOException {
        String last = "a,\"two\nlines\"\na,3\n";
        for (int kept = 0; kept < last.length(); kept++) {
            Path file = sendAndCrash("a,two\nlines", "a,3");
            assertThat(file).content().isEqualTo("a,1\n" + last);
            Files.writeString(file, "a,1\n" + last.substring(0, kept));
            send("out.csv", "a,4");
            assertThat(file).content().isEqualTo("a,1\na,4\n");
            Files.delete(file);
        }
    }

    @Test
    void usersLastLineIsKeptAndEnded() throws IOException {
        Path file = Files.writeString(folder.resolve("out.csv"), "id,value");
        send("out.csv", "a,1");
        assertThat(file).content().isEqualTo("id,value\na,1\n");
    }

    @Test
    void fileThatAUserReplacedAfterACrashIsKept() throws IOException {
        Path file = Files.writeString(sendAndCrash("a,22222222"), "my notes");
        send("out.csv", "a,3");
        assertThat(file).content().isEqualTo("my notes\na,3\n");
    }

    @Test
    void unfinishedLineOfUnknownOriginIsSetAside() throws IOException {
        Path file = Files.writeString(sendAndCrash("a,2"), "a,3\na,", StandardOpenOption.APPEND);
        send("out.csv", "a,4");
        assertThat(file).content().isEqualTo("a,1\na,2\na,3\na,4\n");
        assertThat(folder.resolve(".out.csv.unfinished")).content().isEqualTo("a,\n");
    }

    @Test
    void secondWriterIsRefusedUnderAnyName() throws IOException {
        try (Sender first = plan("out.csv").factory().open(task)) {
            Files.createSymbolicLink(folder.resolve("link.csv"), folder.resolve("out.csv"));
            assertThatThrownBy(() -> send("link.csv", "b,1"))
                    .isInstanceOf(NodeFailure.class)
                    .hasMessageContaining("a file has one writer");
            first.send(Lines.batch("a,1"), rejects);
        }
        send("link.csv", "b,2");
        assertThat(folder.resolve("out.csv")).content().isEqualTo("a,1\nb,2\n");
    }

    @Test
    void fileInThePlaceOfAFolderStopsTheRun() throws IOException {
        send("taken", "a,1");
        assertThatThrownBy(() -> send("taken/deep/out.csv", "a,1")).isInstanceOf(NodeFailure.class);
    }

    @Test
    void rotatedOrRemovedFileIsStartedAgainWithoutAnOutage() throws IOException {
        Path file = folder.resolve("out.csv");
        try (Sender sender = plan("out.csv").factory().open(task)) {
            Files.delete(file);
            sender.send(Lines.batch("a,1"), rejects);
            Files.move(file, folder.resolve("out.csv.1"));
            sender.send(Lines.batch("a,2"), rejects);
        }
        assertThat(folder.resolve("out.csv.1")).content().isEqualTo("a,1\n");
        assertThat(file).content().isEqualTo("a,2\n");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void devicesAreWrittenWithoutSyncAndConfirmNothing() throws IOException {
        send("/dev/null", "a,1");
        assertThat(plan("/dev/null").confirms()).isFalse();
        assertThatThrownBy(() -> send("/dev/full", "a,1"))
                .isInstanceOf(IOException.class)
                .hasMessageStartingWith("cannot write /dev/full");
    }
}
