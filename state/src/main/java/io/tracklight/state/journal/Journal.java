package io.tracklight.state.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tracklight.data.Bytes;
import io.tracklight.data.Hash;
import io.tracklight.node.Backoff;
import io.tracklight.node.Causes;
import io.tracklight.node.Inlet;
import io.tracklight.node.Messages;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Reading;
import io.tracklight.node.Receiver;
import io.tracklight.node.TaskContext;
import io.tracklight.state.StateFolder;
import io.tracklight.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The writing end of one receiver's journal: numbered segments, of which only the newest grows. A process never appends
 * to a segment that another wrote or that a write has failed on, so a torn entry can only be a segment's last.
 */
public final class Journal implements Inlet, Closeable {
    private static final long LARGEST_SEGMENT = 16 << 20;

    /** In the name of an empty file that says where a segment ends, since a failed write has left bytes after that. */
    private static final String ENDS_AT = "-ends-at-";

    private final Store store;
    private final String folder;
    private final long limit;
    private final TaskContext task;
    private final Clock clock;
    private final Runnable onWrite;
    private final long generation = new SecureRandom().nextLong();
    private final AtomicLong connections = new AtomicLong();
    private final Set<Long> open = ConcurrentHashMap.newKeySet();

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition room = lock.newCondition();
    private final Frames frames = new Frames(generation);
    /** The readable length of each segment. */
    private final NavigableMap<Long, Long> segments = new ConcurrentSkipListMap<>();
    /** Guards syncing against closing, without holding up the writers. */
    private final Object syncing = new Object();

    /** An earlier process's segments, which a kill may have left unsynced. */
    private final Queue<Long> inherited = new ArrayDeque<>();

    private final Horizon horizon;

    private final Queue<Store.Output> unsynced = new ConcurrentLinkedQueue<>();
    private volatile Store.@Nullable Output output;
    private long lastSegment;
    private boolean restartWritten;
    private boolean lastSegmentTorn;
    /** Held to move {@link #checkpointed} on, so that no segment goes while it is searched for identities. */
    private final Object trimming = new Object();

    private volatile Map<String, byte[]> checkpointed = Map.of();

    private final AtomicLong size = new AtomicLong();
    private volatile boolean finished;
    private volatile @Nullable NodeFailure failure;
    private boolean closed;

    /**
     * Opens a journal for its only writer.
     *
     * @param limit the bytes on disk at which intake stops until a checkpoint frees some
     * @param onWrite wakes the reader
     */
    public Journal(Store store, long limit, TaskContext task, Clock clock, Runnable onWrite) throws IOException {
        this.store = store;
        this.folder = StateFolder.journal(task.nodeName());
        this.limit = limit;
        this.task = task;
        this.clock = clock;
        this.onWrite = onWrite;
        List<String> names = store.list(folder);
        for (String name : names) {
            if (name.matches("\\d{1,18}")) {
                segments.put(Long.parseLong(name), store.size(folder + "/" + name));
            }
        }
        for (String name : names) {
            if (name.matches("\\d{1,18}" + ENDS_AT + "\\d{1,18}")) {
                String[] parts = name.split(ENDS_AT, 2);
                segments.computeIfPresent(
                        Long.parseLong(parts[0]), (unused, length) -> Math.min(length, Long.parseLong(parts[1])));
            }
        }
        segments.values().forEach(size::addAndGet);
        lastSegment = segments.isEmpty() ? 0 : segments.lastKey();
        inherited.addAll(segments.keySet());
        horizon = new Horizon(store.keepsUnsyncedWrites(), segments.lastEntry());
    }

    /** A receiver that reads this journal from those positions, or from its start if there are none. */
    public Receiver reader(Reading reading, Map<String, byte[]> positions) {
        Receiver reader = new JournalReader(this, reading, positions);
        checkpointed = positions;
        return reader;
    }

    @Override
    public Connection connect(String peer) throws IOException {
        long stream = Hash.combine(generation, connections.incrementAndGet());
        byte[] name = peer.getBytes(UTF_8);
        open.add(stream);
        append(Entry.Kind.CONNECT, stream, name, 0, name.length);
        return new Connection() {
            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                if (!open.contains(stream)) {
                    throw new Refused("it sent a record that does not end (`maxRecordSize`)");
                }
                append(Entry.Kind.BYTES, stream, bytes, from, length);
            }

            @Override
            public void end(boolean clean) throws IOException {
                open.remove(stream);
                append(clean ? Entry.Kind.END : Entry.Kind.BREAK, stream, name, 0, 0);
            }
        };
    }

    @Override
    public void message(String peer, Map<String, String> attributes, byte[] bytes, int from, int length)
            throws IOException {
        append(() -> frames.message(NO_IDENTITY, peer, attributes, bytes, from, length));
    }

    @Override
    public void messages(Messages batch) throws IOException {
        append(() -> frames.messages(batch));
    }

    @Override
    public void reject(String peer, String reason, byte[] message, long identity) throws IOException {
        append(() -> frames.reject(identity, peer, reason, message));
    }

    @Override
    public long[] lastIdentities() throws IOException {
        sync();
        synchronized (trimming) {
            return JournalReader.lastIdentities(this, checkpointed);
        }
    }

    private void append(Entry.Kind kind, long stream, byte[] bytes, int from, int length) throws IOException {
        append(() -> frames.entry(kind, stream, bytes, from, length));
    }

    /** Makes one write of the entries that {@code framing} adds to {@link #frames}. */
    private void append(Runnable framing) throws IOException {
        lock.lock();
        try {
            Backoff backoff = null;
            while (true) {
                if (closed) {
                    throw new InterruptedIOException("the run has stopped");
                }
                if (isFull()) {
                    task.warn(
                            "the journal is full (`tracklight.maxJournalSize`), so intake waits for the stream to catch up");
                    room.await();
                    continue;
                }
                try {
                    write(framing);
                    break;
                } catch (IOException e) {
                    task.warn("cannot write the journal in " + store + ", so intake waits: " + Causes.of(e));
                    abandonSegment();
                    backoff = backoff == null ? new Backoff() : backoff;
                    room.await(backoff.nextMillis(), TimeUnit.MILLISECONDS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while the journal could take no more");
        } finally {
            lock.unlock();
        }
        onWrite.run();
    }

    private void write(Runnable framing) throws IOException {
        Bytes frame = frames.begin(clock.millis());
        long length = segments.getOrDefault(lastSegment, 0L);
        if (lastSegmentTorn) {
            // Before the write is repeated, or the next run would read both tries, and take the first for a gap.
            store.put(name(lastSegment) + ENDS_AT + length, new byte[0], true);
            lastSegmentTorn = false;
        }
        Store.Output out = output;
        if (out == null || length >= Math.min(LARGEST_SEGMENT, limit / 8)) {
            retireOutput();
            out = store.create(name(++lastSegment));
            output = out;
            length = 0;
            Entry.FORMAT.write(frame);
        }
        if (!restartWritten) {
            frames.entry(Entry.Kind.RESTART, generation, new byte[0], 0, 0);
        }
        framing.run();
        out.write(frame.array(), 0, frame.size());
        restartWritten = true;
        segments.put(lastSegment, length + frame.size());
        size.addAndGet(frame.size());
    }

    private void retireOutput() {
        Store.Output out = output;
        if (out != null) {
            unsynced.add(out);
            output = null;
        }
    }

    /** Leaves a segment that may end in a torn entry, and no empty file for each try on a full disk. */
    private void abandonSegment() {
        Store.Output out = output;
        if (out == null || segments.containsKey(lastSegment)) {
            lastSegmentTorn |= out != null;
            retireOutput();
            return;
        }
        synchronized (syncing) {
            output = null;
            try {
                out.close();
                store.delete(name(lastSegment));
            } catch (IOException e) {
                task.warn("cannot remove an empty journal segment: " + Causes.of(e));
            }
        }
    }

    @Override
    public void sync() throws IOException {
        synchronized (syncing) {
            for (; !inherited.isEmpty(); inherited.remove()) {
                if (segments.containsKey(inherited.element())) {
                    store.sync(name(inherited.element()));
                }
            }
            Map.Entry<Long, Long> written = segments.lastEntry();
            // Read first: a segment that is retired meanwhile is then synced in one way or the other.
            Store.Output current = output;
            if (current != null) {
                current.sync();
            }
            for (Store.Output retired = unsynced.peek(); retired != null; retired = unsynced.peek()) {
                retired.sync();
                unsynced.remove().close();
            }
            horizon.synced(written);
        }
    }

    @Override
    public boolean isFull() {
        return holdsAtLeast(limit);
    }

    /**
     * Whether a checkpoint should come early, to free space before intake has to stop. Not while nearly all is unread:
     * one checkpoint would then follow another, free nothing, and slow the stream that has to catch up.
     */
    public boolean needsCheckpoint(Receiver reader) {
        return holdsAtLeast(limit / 2) && reader.lag() <= size.get() / 4 * 3;
    }

    /** No checkpoint frees the newest segment, so it does not count alone, however large one message has made it. */
    private boolean holdsAtLeast(long bytes) {
        return size.get() >= bytes && segments.size() > 1;
    }

    @Override
    public void finish() {
        finished = true;
        onWrite.run();
    }

    @Override
    public void fail(NodeFailure cause) {
        failure = cause;
        onWrite.run();
    }

    /** Removes the segments that a reader at those positions has left behind. */
    public void trim(Map<String, byte[]> positions) throws IOException {
        byte[] position = positions.get(JournalReader.POSITION);
        if (position == null) {
            return;
        }
        synchronized (trimming) {
            checkpointed = positions;
        }
        for (long segment : segments.headMap(JournalReader.segmentOf(position)).keySet()) {
            store.delete(name(segment));
            store.delete(name(segment) + ENDS_AT + segments.get(segment));
            lock.lock();
            try {
                size.addAndGet(-requireNonNull(segments.remove(segment)));
                room.signalAll();
            } finally {
                lock.unlock();
            }
        }
    }

    /** Takes no more; what is there can still be read. */
    @Override
    public void close() throws IOException {
        lock.lock();
        try {
            closed = true;
            retireOutput();
            room.signalAll();
        } finally {
            lock.unlock();
        }
        finish();
        sync();
    }

    void warn(String message) {
        task.warn(message);
    }

    /** Takes no more bytes of that connection. */
    void refuse(long stream) {
        open.remove(stream);
    }

    /** Throws what the feed has failed with. */
    boolean isFinished() {
        NodeFailure cause = failure;
        if (cause != null) {
            throw cause;
        }
        return finished;
    }

    /** A live view. A segment's length is final once a later segment is listed. */
    NavigableMap<Long, Long> segments() {
        return Collections.unmodifiableNavigableMap(segments);
    }

    /**
     * How much of a segment a kill cannot take away. With nothing past {@code offset} that is so, it syncs if that is due.
     */
    long safeLength(long segment, long offset) throws IOException {
        long length = segments.getOrDefault(segment, 0L);
        if (length > offset && horizon.within(segment, length) <= offset && (finished || horizon.isSyncDue())) {
            sync();
        }
        return horizon.within(segment, length);
    }

    InputStream read(long segment, long offset) throws IOException {
        return store.read(name(segment), offset);
    }

    String describe(long segment) {
        return store + "/" + name(segment);
    }

    private String name(long segment) {
        return folder + "/" + segment;
    }
}
