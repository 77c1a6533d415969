package io.tracklight.spouts.adapter;

import io.tracklight.node.Backoff;
import io.tracklight.node.Causes;
import io.tracklight.node.Inlet;
import io.tracklight.node.Messages;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes and syncs a spout's tuples on a thread of its own. A spout may block in {@code nextTuple} with its last tuple
 * just emitted, and all that it emits during one sync shares the next.
 */
final class TupleJournal implements AutoCloseable {
    private static final String PEER = "spout";
    private static final int MOST_WAITING_BYTES = 1 << 20;
    private static final int MOST_WAITING_TUPLES = 8192;

    private final TaskContext task;
    private final Inlet inlet;
    private final Messages group = new Messages();

    private List<TupleMessages.Message> waiting = new ArrayList<>();
    private long waitingBytes;
    private boolean writing;
    private boolean closed;

    /** The message IDs of the tuples that wait, that are being written, and that are on disk. */
    private List<Object> waitingIds = new ArrayList<>();

    private List<Object> writingIds = List.of();
    private List<Object> safeIds = new ArrayList<>();

    TupleJournal(TaskContext task, Inlet inlet) {
        this.task = task;
        this.inlet = inlet;
        Thread thread = new Thread(this::run, "tracklight-journal-" + task.nodeName());
        thread.setDaemon(true);
        thread.start();
    }

    /** Blocks while the journal is behind. */
    synchronized void add(TupleMessages.Message message, @Nullable Object messageId) {
        waitUntil(() -> waitingBytes < MOST_WAITING_BYTES && waiting.size() < MOST_WAITING_TUPLES);
        waiting.add(message);
        waitingBytes += message.bytes().length;
        if (messageId != null) {
            waitingIds.add(messageId);
        }
        notifyAll();
    }

    /** Returns once all that was added is on disk, or this is closed. */
    synchronized void flush() {
        waitUntil(() -> !writing && waiting.isEmpty());
    }

    /** The IDs of the tuples that have reached the disk since the last call. */
    synchronized List<Object> takeSafe() {
        if (safeIds.isEmpty()) {
            return List.of();
        }
        List<Object> taken = safeIds;
        safeIds = new ArrayList<>();
        return taken;
    }

    /** After a {@link #flush}, the IDs of the tuples that it was closed too soon for. */
    synchronized List<Object> takeUnsafe() {
        List<Object> taken = new ArrayList<>(writingIds);
        taken.addAll(waitingIds);
        writingIds = List.of();
        waitingIds = new ArrayList<>();
        return taken;
    }

    synchronized int pending() {
        return waitingIds.size() + writingIds.size() + safeIds.size();
    }

    private synchronized void waitUntil(BooleanSupplier condition) {
        try {
            while (!closed && !condition.getAsBoolean()) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Takes the last group as safe, and waits for the next. It is empty once this is closed. */
    private synchronized List<TupleMessages.Message> nextGroup() {
        if (!closed) {
            safeIds.addAll(writingIds);
            writingIds = List.of();
            writing = false;
            notifyAll();
        }
        waitUntil(() -> !waiting.isEmpty());
        if (closed) {
            return List.of();
        }
        List<TupleMessages.Message> taken = waiting;
        writingIds = waitingIds;
        waiting = new ArrayList<>();
        waitingIds = new ArrayList<>();
        waitingBytes = 0;
        writing = true;
        notifyAll();
        return taken;
    }

    private void run() {
        try {
            for (List<TupleMessages.Message> next = nextGroup(); !next.isEmpty(); next = nextGroup()) {
                for (TupleMessages.Message message : next) {
                    write(message);
                }
                group.moveTo(inlet);
                sync();
            }
        } catch (InterruptedIOException stopped) {
            // The journal has been closed, and these tuples are not acked.
        } catch (IOException | RuntimeException e) {
            inlet.fail(new NodeFailure("cannot journal the spout's tuples: " + Causes.of(e), e));
        }
    }

    private void write(TupleMessages.Message message) throws IOException {
        String flaw = message.flaw();
        if (flaw != null || group.isFull()) {
            group.moveTo(inlet);
        }
        if (flaw != null) {
            inlet.reject(PEER, flaw, message.bytes());
        } else {
            group.buffer().append(message.bytes());
            group.end(PEER, message.attributes());
        }
    }

    private void sync() {
        for (Backoff backoff = new Backoff(); !isClosed(); ) {
            try {
                inlet.sync();
                return;
            } catch (IOException e) {
                task.warn("cannot sync the journal, so the spout's tuples wait for their acks: " + Causes.of(e));
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(backoff.nextMillis()));
            }
        }
    }

    private synchronized boolean isClosed() {
        return closed;
    }

    /** No tuple becomes safe after this, and nothing blocks. */
    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
    }
}
