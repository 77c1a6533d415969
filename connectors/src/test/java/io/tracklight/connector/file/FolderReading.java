package io.tracklight.connector.file;

import io.tracklight.connector.ReceiverRun;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.TaskContext;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.contract.Lines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A test's folder, and the receivers that it opens on it. */
abstract class FolderReading {
    @TempDir
    Path folder;

    private final List<ReceiverRun> runs = new ArrayList<>();

    @AfterEach
    void closeRuns() throws IOException {
        for (ReceiverRun run : runs) {
            run.close();
        }
    }

    ReceiverRun open(ReceiverType type, String keys, TaskContext task, Map<String, byte[]> positions)
            throws IOException {
        ReceiverRun run =
                new ReceiverRun(Lines.receiver(Planning.in(folder), type, keys).plan(), task, positions);
        runs.add(run);
        return run;
    }

    ReceiverRun single(TaskContext task, Map<String, byte[]> positions) throws IOException {
        return open(new SingleTextFileReceiver(), "'filePath': 'a.csv'", task, positions);
    }

    ReceiverRun whole(TaskContext task, Map<String, byte[]> positions) throws IOException {
        return open(new TextFileReceiver(), "'directoryPath': '.'", task, positions);
    }

    /** To be seen at the next look, a rewrite must change the size: it may come too soon to change the time. */
    void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    void move(String from, String to) throws IOException {
        Files.move(folder.resolve(from), folder.resolve(to));
    }
}
