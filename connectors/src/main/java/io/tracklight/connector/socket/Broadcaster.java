package io.tracklight.connector.socket;

import io.tracklight.connector.net.Loop;
import io.tracklight.connector.net.Port;
import io.tracklight.data.Batch;
import io.tracklight.net.Trouble;
import io.tracklight.node.Causes;
import io.tracklight.node.Encoder;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Writes each batch to all who are connected. A thread of its own accepts them and works off their backlogs. */
final class Broadcaster implements Sender {
    private static final long BACKLOG_BYTES = 4 << 20;
    private static final long WAIT_MILLIS = 20;

    private final int maxConnections;
    private final Duration stallTimeout;
    private final Encoder encoder;
    private final byte[] preamble;
    private final TaskContext task;
    private final Selector selector;
    private final Listener listener;
    private final Loop loop;
    private final Set<Subscriber> subscribers = new LinkedHashSet<>();
    private final ByteBuffer scratch = ByteBuffer.allocate(4096);

    Broadcaster(Port port, int maxConnections, Duration stallTimeout, Encoder encoder, TaskContext task)
            throws IOException {
        this.maxConnections = maxConnections;
        this.stallTimeout = stallTimeout;
        this.encoder = encoder;
        this.preamble = encoder.preamble();
        this.task = task;
        selector = Selector.open();
        listener = Listener.open(port, maxConnections, selector, task);
        loop = Loop.start(new Background(), selector, task);
    }

    private final class Background implements Loop.Step {
        @Override
        public boolean run(Loop running) throws IOException {
            selector.select();
            synchronized (Broadcaster.this) {
                for (SelectionKey key : selector.selectedKeys()) {
                    if (key.attachment() instanceof Subscriber subscriber && subscribers.contains(subscriber)) {
                        serve(subscriber);
                    }
                }
                selector.selectedKeys().clear();
                Broadcaster.this.notifyAll();
                admit();
            }
            running.recovered();
            return true;
        }

        @Override
        public void close() throws IOException {
            synchronized (Broadcaster.this) {
                List.copyOf(subscribers).forEach(Broadcaster.this::dismiss);
                listener.close();
            }
        }
    }

    private void admit() throws IOException {
        while (true) {
            // Those that may have left give way, or port checks would fill the places while no records flow.
            List<Subscriber> doubtful =
                    subscribers.stream().filter(Subscriber::hasEndedInput).toList();
            Listener.Client client = listener.accept(subscribers.size() - doubtful.size());
            if (client == null) {
                return;
            }
            if (subscribers.size() >= maxConnections) {
                dismiss(doubtful.get(0));
            }
            Subscriber subscriber = new Subscriber(client, selector);
            subscribers.add(subscriber);
            subscriber.enqueue(preamble);
            serve(subscriber);
        }
    }

    private boolean serve(Subscriber subscriber) {
        boolean present = subscriber.serve(scratch);
        if (!present) {
            dismiss(subscriber);
        }
        return present;
    }

    private void dismiss(Subscriber subscriber) {
        subscribers.remove(subscriber);
        Tcp.drop(subscriber.wire(), task);
    }

    @Override
    public synchronized void send(Batch batch, Rejects rejects) throws IOException {
        try {
            // Whoever has connected by now gets this batch, however late the other thread is.
            admit();
        } catch (IOException e) {
            task.warn("cannot accept a client: " + Causes.of(e));
        }
        awaitBacklogsUnder(BACKLOG_BYTES);
        List<Subscriber> readers = readers(0);
        boolean taken = false;
        if (!readers.isEmpty()) {
            Encoder.Encoded records = encoder.encode(batch);
            byte[] shared = Arrays.copyOf(records.bytes(), records.length());
            for (Subscriber reader : readers) {
                reader.enqueue(shared);
                taken |= serve(reader);
            }
        }
        if (!taken) {
            task.countUntaken(batch.size());
        }
        if (!readers(1).isEmpty()) {
            selector.wakeup();
        }
    }

    /** Those that are not stalled, and have at least that backlog. */
    private List<Subscriber> readers(long backlogBytes) {
        return subscribers.stream()
                .filter(subscriber -> !subscriber.isStalled() && subscriber.backlogBytes() >= backlogBytes)
                .toList();
    }

    /** Those that are not there in time are stalled. */
    private void awaitBacklogsUnder(long bytes) throws InterruptedIOException {
        long start = System.nanoTime();
        for (List<Subscriber> behind = readers(bytes); !behind.isEmpty(); behind = readers(bytes)) {
            if (System.nanoTime() - start > stallTimeout.toNanos()) {
                for (Subscriber subscriber : behind) {
                    subscriber.stall();
                    task.warn(
                            "the client " + subscriber.name() + " does not keep up, and misses records until it does");
                }
                return;
            }
            try {
                wait(WAIT_MILLIS);
            } catch (InterruptedException e) {
                throw Trouble.interrupted();
            }
            // The selector reports room only once there is a lot of it.
            readers(bytes).forEach(this::serve);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            synchronized (this) {
                for (long bytes = BACKLOG_BYTES; bytes >= 0; bytes -= BACKLOG_BYTES / 16) {
                    awaitBacklogsUnder(bytes + 1);
                }
            }
        } finally {
            Loop.stop(List.of(loop));
        }
    }
}
