package io.tracklight.runtime;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Lets idle executors sleep, and wakes them when there is work. Storm's queues are polled and wake nobody, which costs
 * either CPU when idle or latency after a pause. Whoever emits a tuple rings its task's bell.
 */
public final class Doorbells {
    private static final long RECENT_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(3);

    private final Map<Thread, Doorbell> executors = new ConcurrentHashMap<>();
    private final Map<Integer, Doorbell> tasks = new ConcurrentHashMap<>();
    private final Set<Thread> spouts = ConcurrentHashMap.newKeySet();
    /** Storm's own executors, which are known only by not being ours. The ackers are among them. */
    private final Set<Thread> system = ConcurrentHashMap.newKeySet();

    private final AtomicInteger spoutsShortOfAcks = new AtomicInteger();
    private volatile long lastAckNanos = System.nanoTime();
    private volatile boolean otherWorkers;

    /** Called on the task's executor thread. */
    Doorbell register(int task, boolean spout, boolean inSeveralWorkers) {
        Doorbell doorbell = executors.computeIfAbsent(Thread.currentThread(), thread -> new Doorbell(this));
        tasks.put(task, doorbell);
        if (spout) {
            spouts.add(Thread.currentThread());
        }
        otherWorkers = inSeveralWorkers;
        return doorbell;
    }

    /** Null for a task in another worker. */
    @Nullable
    Doorbell of(Integer task) {
        return tasks.get(task);
    }

    public void ringSpouts() {
        spouts.forEach(LockSupport::unpark);
    }

    /** A tracked tuple has been sent or acked, so executors that no bell wakes should look more often. */
    public void noteTraffic() {
        lastAckNanos = System.nanoTime();
    }

    /** A tuple tree may be complete. The ackers are woken only while a spout needs them, to save a thread switch. */
    void acked() {
        noteTraffic();
        if (spoutsShortOfAcks.get() > 0) {
            system.forEach(LockSupport::unpark);
        }
    }

    /** A spout starts or stops being short of acks. */
    public void needAcks(boolean needed) {
        spoutsShortOfAcks.addAndGet(needed ? 1 : -1);
        acked();
    }

    /** The calling executor's bell; null for one of Storm's own. */
    @Nullable
    Doorbell adopt() {
        Doorbell own = executors.get(Thread.currentThread());
        if (own == null) {
            system.add(Thread.currentThread());
        }
        return own;
    }

    /** An acker has run out of work, so acks may be waiting for a spout. */
    void systemWentIdle() {
        if (spoutsShortOfAcks.get() > 0) {
            ringSpouts();
        }
    }

    /** Sleeps until a bell rings. The time-out serves what rings none: ticks, files, and tuples from other workers. */
    void sleep(boolean spout, boolean systemExecutor) {
        long quiet = System.nanoTime() - lastAckNanos;
        boolean busy = quiet < RECENT_NANOS;
        int millis;
        if (otherWorkers) {
            millis = busy ? 1 : 20;
        } else if (spout || systemExecutor) {
            millis = busy ? 10 : spout && quiet < IDLE_NANOS ? 50 : 250;
        } else {
            millis = 250;
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }
}
