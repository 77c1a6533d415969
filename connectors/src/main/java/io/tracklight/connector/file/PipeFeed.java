package io.tracklight.connector.file;

import io.tracklight.node.Causes;
import io.tracklight.node.Feed;
import io.tracklight.node.Inlet;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Copies a pipe or a device into the journal, since it cannot be read twice. Each writer counts as a connection. */
final class PipeFeed implements Feed {
    /** Nothing wakes the reader of a named pipe when its next writer comes. */
    private static final long NEXT_WRITER_MILLIS = 100;

    private final Path path;
    private final TaskContext task;
    private final Inlet inlet;
    private final ByteBuffer chunk = ByteBuffer.allocate(64 * 1024);
    private final Thread thread;
    private volatile boolean closed;

    private PipeFeed(Path path, TaskContext task, Inlet inlet) {
        this.path = path;
        this.task = task;
        this.inlet = inlet;
        thread = new Thread(this::run, "tracklight-pipe-" + task.nodeName());
    }

    static Feed start(Path path, TaskContext task, Inlet inlet) {
        PipeFeed feed = new PipeFeed(path, task, inlet);
        feed.thread.setDaemon(true);
        feed.thread.start();
        return feed;
    }

    private void run() {
        // It stays open between writers, or what one wrote just before a close would be discarded.
        try (FileChannel pipe = FileChannel.open(path)) {
            copyUntilTheWriterLeaves(pipe);
            if (task.once()) {
                inlet.finish();
                return;
            }
            task.info(path + " has ended; waiting for more (--once would end the run here)");
            while (!closed) {
                Thread.sleep(NEXT_WRITER_MILLIS);
                copyUntilTheWriterLeaves(pipe);
            }
        } catch (IOException | InterruptedException e) {
            if (!closed) {
                inlet.fail(new NodeFailure("cannot read " + path + ": " + Causes.of(e), e));
            }
        }
    }

    private void copyUntilTheWriterLeaves(FileChannel pipe) throws IOException {
        if (pipe.read(chunk.clear()) < 0) {
            return;
        }
        Inlet.Connection writer = inlet.connect(path.toString());
        do {
            writer.write(chunk.array(), 0, chunk.position());
        } while (pipe.read(chunk.clear()) >= 0);
        writer.end(true);
    }

    @Override
    public void close() {
        closed = true;
        thread.interrupt();
        try {
            // Not for long: opening a named pipe waits for a writer, and no interrupt ends that.
            thread.join(500);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
