package io.tracklight.connector.net;

import io.tracklight.data.Batch;
import io.tracklight.net.Trouble;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Sends to a server whose way to refuse a message that is too large is to end the connection. Sending the batch again
 * would never get past that message, so it becomes a dead letter, and the rest goes over a new connection.
 */
public final class Reconnecting implements Sender {
    private final Factory connections;
    private final TaskContext task;
    private volatile Sender connection;

    /** What a connection's sender throws for such a message. All batches before this one must be safe. */
    public static final class TooLarge extends IOException {
        private final int row;
        private final int rowsDone;

        /** The first {@code rowsDone} rows are safe, and need not go again. */
        public TooLarge(int row, int rowsDone, String serversWords, Throwable cause) {
            super(Trouble.quote(serversWords), cause);
            this.row = row;
            this.rowsDone = rowsDone;
        }
    }

    private Reconnecting(Factory connections, TaskContext task) throws IOException {
        this.connections = connections;
        this.task = task;
        connection = connections.open(task);
    }

    public static Factory over(Factory connections) {
        return task -> new Reconnecting(connections, task);
    }

    @Override
    public void send(Batch batch, Rejects rejects) throws IOException {
        // Rejected only at the end: after any other failure the whole batch comes again.
        Map<Integer, String> refused = new TreeMap<>();
        for (int[] rows = IntStream.range(0, batch.size()).toArray(); rows.length > 0; ) {
            try {
                connection.send(batch.select(rows, rows.length), rejects);
                break;
            } catch (TooLarge e) {
                int large = rows[e.row];
                refused.put(large, String.valueOf(e.getMessage()));
                rows = IntStream.of(rows)
                        .skip(e.rowsDone)
                        .filter(row -> row != large)
                        .toArray();
                connection.close();
                connection = connections.open(task);
            }
        }
        refused.forEach(
                (row, words) -> rejects.reject(batch, row, "the message is larger than the server allows", words));
    }

    @Override
    public void sync(Rejects rejects) throws IOException {
        connection.sync(rejects);
    }

    @Override
    public void close() throws IOException {
        connection.close();
    }
}
