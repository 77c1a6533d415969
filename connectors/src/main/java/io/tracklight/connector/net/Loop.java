package io.tracklight.connector.net;

import io.tracklight.node.Backoff;
import io.tracklight.node.Causes;
import io.tracklight.node.TaskContext;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.Selector;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A thread that repeats one step, and backs off after a failure. */
public final class Loop {
    private static final long GRACE_MILLIS = 500;
    private static final long INTERRUPTED_MILLIS = 2000;

    private final Thread thread;
    private final Runnable wake;
    private final Backoff backoff = new Backoff();
    private volatile boolean stopping;

    /** The work. Closing it comes last, on the same thread. */
    public interface Step extends Closeable {
        /** Returns false when all is done. */
        boolean run(Loop loop) throws IOException;
    }

    private Loop(Step step, Closeable after, Runnable wake, TaskContext task) {
        this.wake = wake;
        thread = new Thread(() -> repeat(step, after, task), "tracklight-network-" + task.nodeName());
        thread.setDaemon(true);
    }

    /** For a step that waits on a selector, which the loop closes when it ends. */
    public static Loop start(Step step, Selector selector, TaskContext task) {
        return new Loop(step, selector, selector::wakeup, task).start();
    }

    /** For a step that waits in another way, from which {@code wake} frees it when the loop is to stop. */
    public static Loop start(Step step, Runnable wake, TaskContext task) {
        return new Loop(step, () -> {}, wake, task).start();
    }

    private Loop start() {
        thread.start();
        return this;
    }

    private void repeat(Step step, Closeable after, TaskContext task) {
        try (after;
                step) {
            for (boolean more = true; more && !stopping; ) {
                try {
                    more = step.run(this);
                } catch (InterruptedIOException runStopped) {
                    return;
                } catch (IOException e) {
                    if (!stopping) {
                        task.retrying(Causes.of(e), "trying again");
                        pauseUntil(System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(backoff.nextMillis()));
                    }
                }
            }
        } catch (IOException e) {
            if (!stopping) {
                task.warn(Causes.of(e));
            }
        }
    }

    /** Waits for that {@link System#nanoTime}, or until the loop is to stop. For the loop's own thread. */
    public void pauseUntil(long nanos) {
        while (!stopping && nanos - System.nanoTime() > 0) {
            LockSupport.parkNanos(nanos - System.nanoTime());
        }
    }

    /** Things work again, so the next failure gets a short wait. For the loop's own thread. */
    public void recovered() {
        backoff.reset();
    }

    /** Ends the loops. One that is still blocked after a moment, in a full journal or a connect, is interrupted. */
    public static void stop(List<Loop> loops) {
        for (Loop loop : loops) {
            loop.stopping = true;
            loop.wake.run();
            LockSupport.unpark(loop.thread);
        }
        join(loops, GRACE_MILLIS);
        loops.forEach(loop -> loop.thread.interrupt());
        join(loops, INTERRUPTED_MILLIS);
    }

    private static void join(List<Loop> loops, long millis) {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        try {
            for (Loop loop : loops) {
                TimeUnit.NANOSECONDS.timedJoin(loop.thread, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
