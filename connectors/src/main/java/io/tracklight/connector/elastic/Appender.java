package io.tracklight.connector.elastic;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Batch;
import io.tracklight.node.Encoder;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Writes each record under its event ID. A batch is acknowledged before it returns, so there is nothing to sync. */
final class Appender implements Sender {
    private static final byte[] BEFORE_ID = "{\"index\":{\"_id\":\"".getBytes(UTF_8);
    private static final byte[] AFTER_ID = "\"}}\n".getBytes(UTF_8);

    private final Index index;
    private final Bulk bulk;
    private final Encoder encoder;

    private Appender(Index index, Encoder encoder) {
        this.index = index;
        this.encoder = encoder;
        bulk = new Bulk(index);
    }

    static Sender open(Destination destination, TaskContext task) throws IOException {
        return new Appender(
                Index.open(destination, task), destination.documents().newEncoder());
    }

    @Override
    public void send(Batch batch, Rejects rejects) throws IOException {
        Encoder.Encoded documents = encoder.encode(batch);
        List<Bulk.Outcome> outcomes =
                bulk.write(IntStream.range(0, batch.size()).toArray(), (row, out) -> {
                    out.append(BEFORE_ID);
                    out.append(batch.eventIdBytes(row));
                    out.append(AFTER_ID);
                    out.append(
                            documents.bytes(), documents.start(row), documents.ends()[row] - documents.start(row));
                });
        for (Bulk.Outcome outcome : outcomes) {
            if (outcome.isRefused()) {
                outcome.rejectTo(rejects, batch);
            }
        }
    }

    @Override
    public void close() {
        index.close();
    }
}
