package io.tracklight.connector.net;

import io.tracklight.data.Batch;
import io.tracklight.net.Trouble;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sends to a server whose way to refuse a message that is too large is to end the connection. Sending the batch again
 * would never get past that message, so it becomes a dead letter, and the rest goes over a new connection.
 */
public final class Reconnecting implements Sender {
    private final Factory connections;
    private final TaskContext task;

    /** Outlasts this sender, or a server that turns the next connection away would have the batch start over. */
    private final AtomicReference<@Nullable Progress> unfinished;

    private volatile @Nullable Sender connection;

    /** What a connection's sender throws for such a message. All batches before this one must be safe. */
    public static final class TooLarge extends IOException {
        private final int rowsDone;
        private final transient IntPredicate refused;

        /**
         * Tells what has become of the batch.
         *
         * @param rowsDone how many rows at the start are safe, and need not go again
         * @param refused true for at least one of the other rows, and for all that are sure to fare the same
         */
        public TooLarge(int rowsDone, IntPredicate refused, String serversWords, Throwable cause) {
            super(Trouble.quote(serversWords), cause);
            this.rowsDone = rowsDone;
            this.refused = refused;
        }
    }

    /** The rows of a batch that have yet to go, and the server's words on those that it has refused. */
    private record Progress(Batch batch, int[] left, Map<Integer, String> refusals) {
        Progress after(TooLarge failure) {
            IntStream.Builder rest = IntStream.builder();
            for (int i = failure.rowsDone; i < left.length; i++) {
                if (failure.refused.test(i)) {
                    refusals.put(left[i], String.valueOf(failure.getMessage()));
                } else {
                    rest.add(left[i]);
                }
            }
            return new Progress(batch, rest.build().toArray(), refusals);
        }
    }

    private Reconnecting(Factory connections, TaskContext task, AtomicReference<@Nullable Progress> unfinished)
            throws IOException {
        this.connections = connections;
        this.task = task;
        this.unfinished = unfinished;
        connection = connections.open(task);
    }

    public static Factory over(Factory connections) {
        Map<Integer, AtomicReference<@Nullable Progress>> byTask = new ConcurrentHashMap<>();
        return task -> new Reconnecting(
                connections, task, byTask.computeIfAbsent(task.taskIndex(), index -> new AtomicReference<>()));
    }

    @Override
    public void send(Batch batch, Rejects rejects) throws IOException {
        Progress progress = unfinished.get();
        if (progress == null || progress.batch != batch) {
            progress = new Progress(batch, IntStream.range(0, batch.size()).toArray(), new TreeMap<>());
        }
        while (progress.left.length > 0) {
            try {
                connection().send(batch.select(progress.left, progress.left.length), rejects);
                break;
            } catch (TooLarge e) {
                progress = progress.after(e);
                unfinished.set(progress);
                close();
            }
        }
        unfinished.set(null);
        progress.refusals.forEach(
                (row, words) -> rejects.reject(batch, row, "the message is larger than the server allows", words));
    }

    private Sender connection() throws IOException {
        Sender open = connection;
        if (open == null) {
            open = connections.open(task);
            connection = open;
        }
        return open;
    }

    @Override
    public void sync(Rejects rejects) throws IOException {
        Sender open = connection;
        if (open != null) {
            open.sync(rejects);
        }
    }

    @Override
    public void close() throws IOException {
        try (Sender closing = connection) {
            connection = null;
        }
    }
}
