package io.tracklight.connector.http;

import java.util.concurrent.TimeUnit;
import okio.AsyncTimeout;

/**
 * Keeps Okio's watchdog asleep during a run of requests. That thread is woken by each read or write whose time-out is
 * the nearest of all, which is several times a request. This one is nearer, and does nothing when it is up.
 */
final class Lull {
    private static final long NANOS = TimeUnit.SECONDS.toNanos(1);

    private final AsyncTimeout nearest = new AsyncTimeout();
    private long endNanos = System.nanoTime();

    synchronized void renew() {
        if (System.nanoTime() - endNanos >= 0) {
            endNanos = System.nanoTime() + NANOS;
            nearest.exit();
            nearest.timeout(NANOS, TimeUnit.NANOSECONDS);
            nearest.enter();
        }
    }
}
