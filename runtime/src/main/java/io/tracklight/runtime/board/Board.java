package io.tracklight.runtime.board;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Hash;
import io.tracklight.state.StateFolder;
import io.tracklight.store.Store;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** One run's orders and reports, as one worker sees them. Safe for any thread. */
public final class Board {
    private static final long SHARED_POLL_MILLIS = 100;
    private static final String TIMES = "times";

    private final Store store;
    private final String run;
    private final boolean shared;
    private final Runnable onOrders;
    private final Semaphore news = new Semaphore(0);
    private volatile Orders orders = Orders.HOLD;
    private long nextReadNanos = System.nanoTime();

    /**
     * Opens a run's board.
     *
     * @param shared whether other processes write to it, so that it has to be polled
     * @param onOrders wakes this worker's receivers
     */
    public Board(Store store, String run, boolean shared, Runnable onOrders) {
        this.store = store;
        this.run = HexFormat.of().toHexDigits(Hash.of(run));
        this.shared = shared;
        this.onOrders = onOrders;
    }

    /** The current orders; cheap enough to ask before every batch. */
    public Orders orders() throws IOException {
        if (shared) {
            refresh();
        }
        return orders;
    }

    private synchronized void refresh() throws IOException {
        if (System.nanoTime() - nextReadNanos < 0) {
            return;
        }
        nextReadNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(SHARED_POLL_MILLIS);
        try {
            orders = Orders.decode(store.get(folder() + "/orders"));
        } catch (NoSuchFileException beforeTheFirst) {
            orders = Orders.HOLD;
        }
    }

    public synchronized void publish(Orders next) throws IOException {
        store.put(folder() + "/orders", next.encode(), false);
        orders = next;
        onOrders.run();
    }

    /** Whether the coordinator's orders show here. Once an attempt has begun they do, unless the store is not shared. */
    public boolean seesCoordinator() throws IOException {
        return store.list(folder()).contains("orders");
    }

    /** Returns false if this task has joined the attempt before, which means that it has been restarted since. */
    public boolean join(long attempt, int task) throws IOException {
        try {
            store.create(path(attempt, new Report(Report.Kind.JOINED, 0, task))).close();
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        }
    }

    public void post(long attempt, Report report, byte[] content) throws IOException {
        store.put(path(attempt, report), content, false);
        news.release();
    }

    public List<Report> reports(long attempt) throws IOException {
        return store.list(folder() + "/" + attempt).stream().map(Report::parse).toList();
    }

    public byte[] content(long attempt, Report report) throws IOException {
        return store.get(path(attempt, report));
    }

    public void remove(long attempt, Report report) throws IOException {
        store.delete(path(attempt, report));
    }

    /** Says how far a receiver task's event time has come in that attempt. */
    public void postTime(long attempt, int task, long watermark) throws IOException {
        store.put(timeOf(attempt, task), Long.toString(watermark).getBytes(UTF_8), false);
        onOrders.run();
    }

    /** Empty until the task has posted one. */
    public OptionalLong time(long attempt, int task) throws IOException {
        try {
            return OptionalLong.of(Long.parseLong(new String(store.get(timeOf(attempt, task)), UTF_8)));
        } catch (NoSuchFileException beforeTheFirst) {
            return OptionalLong.empty();
        }
    }

    private String timeOf(long attempt, int task) {
        return folder() + "/" + TIMES + "/" + attempt + "-" + task;
    }

    /** How often it is worth looking at what another task has posted. */
    public long pollMillis() {
        return shared ? SHARED_POLL_MILLIS : 0;
    }

    /** Waits until there may be a new report, or that long. */
    public void awaitReport(long millis) throws InterruptedException {
        if (news.tryAcquire(shared ? Math.min(millis, SHARED_POLL_MILLIS) : millis, TimeUnit.MILLISECONDS)) {
            news.drainPermits();
        }
    }

    /** Removes what other runs and earlier attempts have left, and returns the highest attempt that this run has made. */
    public long clear() throws IOException {
        for (String other : store.list(StateFolder.BOARD)) {
            if (!other.equals(run)) {
                store.delete(StateFolder.BOARD + "/" + other);
            }
        }
        store.delete(folder() + "/" + TIMES);
        long highest = orders().attempt();
        for (long attempt : store.numbers(folder())) {
            highest = Math.max(highest, attempt);
            store.delete(folder() + "/" + attempt);
        }
        return highest;
    }

    private String folder() {
        return StateFolder.BOARD + "/" + run;
    }

    private String path(long attempt, Report report) {
        return folder() + "/" + attempt + "/" + report.name();
    }
}
