package io.tracklight.studio.history;

import io.tracklight.studio.live.Feature;
import io.tracklight.studio.live.FenceEvent;
import io.tracklight.studio.live.Layer;
import io.tracklight.studio.live.Recorder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes the layers' updates without ever waiting, and writes them on a thread of its own. */
public final class History implements Recorder, Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(History.class);
    private static final long GATHER_MILLIS = 250;
    private static final long PRUNE_MILLIS = 10_000;
    private static final long READER_WAIT_MILLIS = 1000;
    private static final long TRANSACTION_BYTES = 8 << 20;

    private final Path path;
    private final Retention retention;
    private final long capacity;
    private final LongSupplier clock;
    private final HistoryFile file;
    private final Thread writer = new Thread(this::keepWriting, "tracklight-history");

    private final Deque<Entry> waiting = new ArrayDeque<>();
    private final Map<String, Long> skipped = new HashMap<>();
    private long waitingBytes;
    private long queued;
    private long done;

    /** A reader waits for the entries up to this one. */
    private long wanted;

    private boolean closing;
    private volatile @Nullable String problem;

    /**
     * Opens or makes the file.
     *
     * @param capacity how many bytes may wait to be written
     * @param clock gives epoch milliseconds
     */
    public History(Path path, Retention retention, long capacity, LongSupplier clock) throws IOException {
        this.path = path;
        this.retention = retention;
        this.capacity = capacity;
        this.clock = clock;
        try {
            file = HistoryFile.writing(path);
        } catch (SQLException e) {
            throw new IOException(
                    path + " cannot be opened: " + e.getMessage() + "; moving it away starts a new history", e);
        }
        writer.setDaemon(true);
        writer.start();
    }

    @Override
    public void record(String layer, Feature feature, int epsg) {
        offer(new Entry.Update(layer, feature.id(), feature.time(), epsg, feature.text()), capacity * 7 / 8);
    }

    /** Events have room that states cannot take. */
    @Override
    public void record(String layer, FenceEvent event) {
        offer(new Entry.Event(layer, event), capacity);
    }

    private synchronized void offer(Entry entry, long room) {
        if (!retention.keepsAny()) {
            return;
        } else if (waitingBytes + entry.weight() > room) {
            skipped.merge(entry.layer(), 1L, Long::sum);
            return;
        }
        boolean wasFull = isWorthWriting();
        waiting.add(entry);
        waitingBytes += entry.weight();
        queued++;
        if (waiting.size() == 1 || isWorthWriting() != wasFull) {
            notifyAll();
        }
    }

    private boolean isWorthWriting() {
        return waitingBytes > Math.min(TRANSACTION_BYTES, capacity / 4);
    }

    @Override
    public synchronized long skipped(String layer) {
        return skipped.getOrDefault(layer, 0L);
    }

    @Override
    public synchronized void forget(String layer) {
        offer(new Entry.Deletion(layer), Long.MAX_VALUE);
        skipped.remove(layer);
    }

    /** Why the last write failed; null if it did not. */
    @Nullable
    String problem() {
        return problem;
    }

    /** A view that has what has come so far, unless the writer is more than a second behind. */
    Archive archive(Layer layer) throws SQLException {
        catchUp();
        return new Archive(HistoryFile.reading(path), layer.name(), layer.epsg());
    }

    private synchronized void catchUp() {
        long aim = queued;
        wanted = aim;
        notifyAll();
        await(() -> done >= aim, READER_WAIT_MILLIS);
    }

    private synchronized void await(BooleanSupplier condition, long millis) {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        try {
            while (!condition.getAsBoolean() && end - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void keepWriting() {
        Scribe scribe = new Scribe(file, retention);
        List<Entry> entries = List.of();
        do {
            try {
                scribe.write(entries, clock.getAsLong());
                problem = null;
            } catch (SQLException e) {
                lose(entries, String.valueOf(e.getMessage()));
            }
            entries = nextAfter(entries.size());
        } while (!entries.isEmpty() || !isClosing());
    }

    private synchronized void lose(List<Entry> entries, String cause) {
        if (problem == null) {
            LOG.warn("the history cannot be written to {}: {}", path, cause);
        }
        problem = cause;
        entries.forEach(entry -> skipped.merge(entry.layer(), 1L, Long::sum));
    }

    private synchronized boolean isClosing() {
        return closing && waiting.isEmpty();
    }

    private synchronized List<Entry> nextAfter(int written) {
        done += written;
        notifyAll();
        await(() -> closing || !waiting.isEmpty(), PRUNE_MILLIS);
        await(() -> closing || wanted > done || isWorthWriting(), GATHER_MILLIS);
        List<Entry> entries = new ArrayList<>();
        for (long rest = waitingBytes - TRANSACTION_BYTES; !waiting.isEmpty() && waitingBytes > rest; ) {
            Entry entry = waiting.remove();
            waitingBytes -= entry.weight();
            entries.add(entry);
        }
        return entries;
    }

    /** Writes what is waiting first. */
    @Override
    public void close() throws IOException {
        synchronized (this) {
            closing = true;
            notifyAll();
        }
        try (file) {
            writer.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (SQLException e) {
            throw new IOException(path + " cannot be closed: " + e.getMessage(), e);
        }
    }
}
