package io.tracklight.connector.file;

import io.tracklight.data.Batch;
import io.tracklight.node.Encoder;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.nio.file.Path;

/** Appends to whichever file has the name. Rotation is no outage, during which {@code whenDown} could skip records. */
final class RotatedFile implements Sender {
    private final Path path;
    private final Encoder encoder;
    private final TaskContext task;
    private FileAppender file;

    RotatedFile(Path path, Encoder encoder, TaskContext task) throws IOException {
        this.path = path;
        this.encoder = encoder;
        this.task = task;
        file = new FileAppender(path, encoder, task);
    }

    @Override
    public void send(Batch batch, Rejects rejects) throws IOException {
        if (file.isGone()) {
            try (FileAppender old = file) {
                old.sync(rejects);
            } catch (IOException e) {
                throw new Unconfirmed(e.getMessage() + ", after it was moved or removed", e);
            }
            task.info(path + " was moved or removed; starting a new file");
            file = new FileAppender(path, encoder, task);
        }
        file.send(batch, rejects);
    }

    @Override
    public void sync(Rejects rejects) throws IOException {
        file.sync(rejects);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
