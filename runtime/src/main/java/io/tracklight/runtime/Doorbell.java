package io.tracklight.runtime;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * One executor's part in the {@link Doorbells}: how it is woken, and whom it has yet to wake. Its methods are for that
 * executor's thread.
 *
 * <p>A thread that is woken tends to take the core from its waker. So under a backlog, which large batches show, the
 * readers are woken once for several of them, or when this executor runs out of work.
 */
public final class Doorbell {
    private static final int LARGE_BATCH = 1000;
    private static final int BATCHES_PER_RING = 4;

    /** Twice what a receiver has in flight, so that only a node that multiplies records gets there. */
    private static final int CROWD = 128 * 1024;

    private final Doorbells doorbells;
    private final Thread thread = Thread.currentThread();

    /** About how many records from this worker wait in the executor's queue. Each sleep sets it right. */
    private final AtomicLong queued = new AtomicLong();

    private final Set<Doorbell> unrung = new HashSet<>();
    private boolean unrungAckers;
    private int heldBack;

    Doorbell(Doorbells doorbells) {
        this.doorbells = doorbells;
    }

    /** A tuple with that many records has gone to those tasks. */
    public void sent(List<Integer> tasks, int records) {
        for (Integer task : tasks) {
            Doorbell reader = doorbells.of(task);
            if (reader != null) {
                reader.queued.addAndGet(records);
                unrung.add(reader);
            }
        }
        ringIfDue(records);
    }

    /** A tuple with that many records has been taken from the queue. */
    public void received(int records) {
        queued.addAndGet(-records);
    }

    /** A tracked tuple with that many records has been acked, and none follows from it. */
    public void finished(int records) {
        unrungAckers = true;
        ringIfDue(records);
    }

    /** Whether one of those tasks has more records waiting than it should be given. */
    public boolean isCrowded(List<Integer> tasks) {
        for (Integer task : tasks) {
            Doorbell reader = doorbells.of(task);
            if (reader != null && reader.queued.get() > CROWD) {
                ringAll();
                return true;
            }
        }
        return false;
    }

    private void ringIfDue(int records) {
        if (records < LARGE_BATCH || ++heldBack >= BATCHES_PER_RING) {
            ringAll();
        }
    }

    private void ringAll() {
        heldBack = 0;
        for (Doorbell reader : unrung) {
            LockSupport.unpark(reader.thread);
        }
        unrung.clear();
        if (unrungAckers) {
            unrungAckers = false;
            doorbells.acked();
        }
    }

    /** The executor has found its queue empty. */
    void goingToSleep() {
        queued.set(0);
        ringAll();
    }
}
