package io.tracklight.connector.file;

import io.tracklight.data.Batch;
import io.tracklight.node.Causes;
import io.tracklight.node.Encoder;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Writes to a pipe or a device, which has nothing to lock, mend or sync. */
final class PipeWriter implements Sender {
    private final Path path;
    private final Encoder encoder;
    private final OutputStream out;
    private boolean started;

    PipeWriter(Path path, Encoder encoder, TaskContext task) throws IOException {
        this.path = path;
        this.encoder = encoder;
        if (!path.startsWith("/dev")) {
            task.info("waiting for a reader of " + path);
        }
        try {
            out = Files.newOutputStream(path, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new NodeFailure("cannot write " + Causes.of(e), e);
        }
    }

    @Override
    public void send(Batch batch, Rejects rejects) throws IOException {
        Encoder.Encoded records = encoder.encode(batch);
        try {
            if (!started) {
                out.write(encoder.preamble());
                started = true;
            }
            out.write(records.bytes(), 0, records.length());
        } catch (IOException e) {
            throw new IOException("cannot write " + path + ": " + Causes.of(e), e);
        }
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
