package io.tracklight.runtime;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets idle executors sleep, and wakes them when there is work. Storm's queues are polled and wake nobody, which costs
 * either CPU when idle or latency after a pause. Whoever emits a tuple rings its task's bell.
 */
public final class Doorbells {
    private static final long RECENT_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(3);

    private final Map<Integer, Thread> tasks = new ConcurrentHashMap<>();
    private final Set<Thread> spouts = ConcurrentHashMap.newKeySet();
    /** Storm's own executors, which are known only by not being ours. The ackers are among them. */
    private final Set<Thread> system = ConcurrentHashMap.newKeySet();

    private final AtomicInteger spoutsShortOfAcks = new AtomicInteger();
    private volatile long lastAckNanos = System.nanoTime();
    private volatile boolean otherWorkers;

    /** Called on the task's executor thread. */
    void register(int task, boolean spout, boolean inSeveralWorkers) {
        tasks.put(task, Thread.currentThread());
        if (spout) {
            spouts.add(Thread.currentThread());
        }
        otherWorkers = inSeveralWorkers;
    }

    /** Wakes the tasks that a tuple went to, if they are in this worker. */
    public void ring(List<Integer> targets) {
        for (Integer target : targets) {
            LockSupport.unpark(tasks.get(target));
        }
    }

    public void ringSpouts() {
        spouts.forEach(LockSupport::unpark);
    }

    /** A tracked tuple has been sent or acked. The ackers are woken only while a spout needs them, to save a thread switch a hop. */
    public void acked() {
        lastAckNanos = System.nanoTime();
        if (spoutsShortOfAcks.get() > 0) {
            system.forEach(LockSupport::unpark);
        }
    }

    /** A spout starts or stops being short of acks. */
    public void needAcks(boolean needed) {
        spoutsShortOfAcks.addAndGet(needed ? 1 : -1);
        acked();
    }

    /** Returns whether the calling executor is one of Storm's own. */
    boolean adoptIfSystem() {
        boolean foreign = !tasks.containsValue(Thread.currentThread());
        if (foreign) {
            system.add(Thread.currentThread());
        }
        return foreign;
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
