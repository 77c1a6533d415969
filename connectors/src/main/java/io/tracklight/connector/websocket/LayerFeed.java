package io.tracklight.connector.websocket;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.data.Batch;
import io.tracklight.data.Schema;
import io.tracklight.node.Backoff;
import io.tracklight.node.Causes;
import io.tracklight.node.Encoder;
import io.tracklight.node.Fencing;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Feeds a live layer from a thread of its own, so that the stream never waits for the studio. */
final class LayerFeed implements Sender {
    private static final long RECORD_BYTES = 32L << 20;
    private static final long EVENT_BYTES = 16L << 20;
    private static final long LOOK_MILLIS = 1000;
    private static final long LAST_WAIT_MILLIS = 5000;

    /** Events go first, but after this many batches of them one of records gets its turn. */
    private static final int EVENTS_IN_A_ROW = 4;

    private final Endpoint endpoint;
    private final Schema schema;
    private final List<Fencing> fencing;
    private final TaskContext task;
    private final Encoder encoder;
    private final List<EventEncoder> eventEncoders;
    private final Thread writer;

    private final Backlog<Batch> records = new Backlog<>(RECORD_BYTES, Batch::weight, Batch::size);
    private final Backlog<Encoder.Encoded> events =
            new Backlog<>(EVENT_BYTES, Encoder.Encoded::length, Encoder.Encoded::count);

    /** Records that have left the backlog, and that the studio is not yet known to have read. */
    private long inFlight;

    private int eventsInARow;
    private boolean away;
    private boolean waitedInVain;
    private volatile boolean closed;
    private volatile @Nullable Publisher open;

    LayerFeed(Endpoint endpoint, Schema schema, List<Fencing> fencing, TaskContext task) {
        this.endpoint = endpoint;
        this.schema = schema;
        this.fencing = fencing;
        this.task = task;
        encoder = LayerMessages.encoder(LayerMessages.template("Feature", schema));
        eventEncoders = EventEncoder.of(schema, fencing);
        writer = new Thread(this::keepWriting, "tracklight-layer-" + task.nodeName());
        writer.setDaemon(true);
        writer.start();
    }

    @Override
    public synchronized void send(Batch batch, Rejects rejects) {
        if (away) {
            task.countUntaken(batch.size());
            return;
        }
        for (EventEncoder each : eventEncoders) {
            Encoder.Encoded found = each.encode(batch);
            if (found.count() > 0 && events.add(found) > 0) {
                task.warn("fence events come faster than the studio takes them, so it misses some");
            }
        }
        long dropped = records.add(batch);
        if (dropped > 0) {
            task.countUntaken(dropped);
            task.warn("records come faster than the studio takes them, so it misses some");
        }
        notifyAll();
    }

    /** Only a run that ends by itself waits, so that its last records are shown, or counted. */
    @Override
    public synchronized void sync(Rejects rejects) {
        if (task.once()) {
            awaitWritten();
            task.countUntaken(inFlight + records.clear());
            inFlight = 0;
        }
    }

    /** A studio that has let one wait run out gets no other until it has caught up. */
    private synchronized void awaitWritten() {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(LAST_WAIT_MILLIS);
        try {
            while (!waitedInVain && (inFlight > 0 || !records.isEmpty() || !events.isEmpty())) {
                waitedInVain = end - System.nanoTime() <= 0;
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void keepWriting() {
        Backoff backoff = new Backoff();
        try {
            while (!closed) {
                try (Publisher publisher = new Publisher(endpoint, false, encoder, task)) {
                    open = publisher;
                    write(publisher, backoff);
                } catch (IOException e) {
                    giveUpWaiting();
                    if (!closed) {
                        task.warn("the studio is away, so records are counted and not shown: " + Causes.of(e));
                        Thread.sleep(backoff.nextMillis());
                    }
                }
            }
        } catch (InterruptedException closing) {
            // Nothing is left to do.
        }
    }

    private synchronized void giveUpWaiting() {
        task.countUntaken(inFlight + records.clear());
        events.clear();
        inFlight = 0;
        away = true;
        notifyAll();
    }

    private void write(Publisher publisher, Backoff backoff) throws IOException, InterruptedException {
        try {
            // A studio that refuses the layer closes at once, and so never answers.
            add(publisher, LayerMessages.declaration(schema));
            confirm(publisher);
            backoff.reset();
            comeBack();
            List<List<? extends Fencing.Outline>> shown = List.of();
            for (long confirmed = System.nanoTime(); !closed; ) {
                shown = showFences(publisher, shown);
                if (!writeNext(publisher) || System.nanoTime() - confirmed > LOOK_MILLIS * 1_000_000) {
                    confirm(publisher);
                    confirmed = System.nanoTime();
                    awaitRecords();
                }
            }
        } catch (IOException e) {
            throw e instanceof Unconfirmed ? e : new IOException(publisher.why(e), e);
        }
    }

    private synchronized void comeBack() {
        if (away && !closed) {
            task.info("connected to " + endpoint);
            away = false;
        }
    }

    /** Sends the fences unless they are the very lists that were shown, and returns them. */
    private List<List<? extends Fencing.Outline>> showFences(
            Publisher publisher, List<List<? extends Fencing.Outline>> shown) throws IOException {
        List<List<? extends Fencing.Outline>> now = new ArrayList<>();
        fencing.forEach(each -> now.add(each.outlines().get()));
        if (!now.equals(shown)) {
            add(publisher, LayerMessages.declaration(schema));
            Set<Fencing.Outline> sent = new HashSet<>();
            for (int node = 0; node < now.size(); node++) {
                for (Fencing.Outline outline : now.get(node)) {
                    if (sent.add(outline)) {
                        add(
                                publisher,
                                LayerMessages.fence(outline, fencing.get(node).epsg()));
                    }
                }
            }
        }
        return now;
    }

    /** False if nothing was waiting. */
    private boolean writeNext(Publisher publisher) throws IOException {
        Encoder.Encoded marked;
        Batch batch;
        synchronized (this) {
            marked = eventsInARow < EVENTS_IN_A_ROW || records.isEmpty() ? events.poll() : null;
            eventsInARow = marked == null ? 0 : Math.min(eventsInARow + 1, EVENTS_IN_A_ROW);
            batch = marked == null ? records.poll() : null;
            inFlight += batch == null ? 0 : batch.size();
        }
        if (marked != null) {
            add(publisher, marked);
        } else if (batch != null) {
            countTooLong(add(publisher, encoder.encode(batch)));
        }
        return marked != null || batch != null;
    }

    private synchronized void countTooLong(int count) {
        if (count > 0 && inFlight >= count) {
            inFlight -= count;
            task.countUntaken(count);
            task.warn("the studio takes no record of more than 1 MB");
        }
    }

    /** Returns how many were too long. */
    private static int add(Publisher publisher, Encoder.Encoded messages) throws IOException {
        int tooLong = 0;
        for (int row = 0; row < messages.count(); row++) {
            int length = messages.ends()[row] - messages.lineEndLength() - messages.start(row);
            if (length > LayerProtocol.LONGEST_MESSAGE) {
                tooLong++;
            } else {
                publisher.add(messages.bytes(), messages.start(row), length);
            }
        }
        return tooLong;
    }

    private static void add(Publisher publisher, byte[] message) throws IOException {
        add(publisher, new Encoder.Encoded(message, new int[] {message.length}, 1, 0));
    }

    private void confirm(Publisher publisher) throws IOException {
        publisher.flush();
        publisher.confirm();
        synchronized (this) {
            inFlight = 0;
            waitedInVain &= !records.isEmpty();
            notifyAll();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // The caller looks again, however the wait ends.
    private synchronized void awaitRecords() throws InterruptedException {
        if (records.isEmpty() && events.isEmpty()) {
            wait(LOOK_MILLIS);
        }
    }

    @Override
    public void close() {
        awaitWritten();
        closed = true;
        giveUpWaiting();
        writer.interrupt();
        Publisher publisher = open;
        if (publisher != null) {
            publisher.close();
        }
    }
}
