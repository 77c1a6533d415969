package io.tracklight.connector.socket;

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

/** A thread that repeats one step on a selector, and backs off after a failure. */
final class Loop {
    private static final long GRACE_MILLIS = 500;
    private static final long INTERRUPTED_MILLIS = 2000;

    private final Thread thread;
    private final Selector selector;
    private final Backoff backoff = new Backoff();
    private volatile boolean stopping;

    /** The work. Closing it comes last, on the same thread. */
    interface Step extends Closeable {
        /** Returns false when all is done. */
        boolean run(Loop loop) throws IOException;
    }

    private Loop(Step step, Selector selector, TaskContext task) {
        this.selector = selector;
        thread = new Thread(() -> repeat(step, task), "tracklight-socket-" + task.nodeName());
        thread.setDaemon(true);
    }

    /** The loop closes the selector when it ends. */
    static Loop start(Step step, Selector selector, TaskContext task) {
        Loop loop = new Loop(step, selector, task);
        loop.thread.start();
        return loop;
    }

    private void repeat(Step step, TaskContext task) {
        try (selector;
                step) {
            for (boolean more = true; more && !stopping; ) {
                try {
                    more = step.run(this);
                } catch (InterruptedIOException runStopped) {
                    return;
                } catch (IOException e) {
                    if (!stopping) {
                        task.warn(Causes.of(e) + "; trying again");
                        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(backoff.nextMillis()));
                    }
                }
            }
        } catch (IOException e) {
            if (!stopping) {
                task.warn(Causes.of(e));
            }
        }
    }

    /** Things work again, so the next failure gets a short wait. For the loop's own thread. */
    void recovered() {
        backoff.reset();
    }

    /** Ends the loops. One that is still blocked after a moment, in a full journal or a connect, is interrupted. */
    static void stop(List<Loop> loops) {
        for (Loop loop : loops) {
            loop.stopping = true;
            loop.selector.wakeup();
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
