package io.tracklight.node;

import java.util.concurrent.ThreadLocalRandom;

/** Waits between tries that grow from 50 ms to 5 s, with jitter so that tasks do not retry in step. For one thread. */
public final class Backoff {
    private static final long FIRST_MILLIS = 50;
    private static final long LONGEST_MILLIS = 5000;

    private long millis = FIRST_MILLIS;

    public long nextMillis() {
        long wait = ThreadLocalRandom.current().nextLong(millis * 3 / 4, millis + 1);
        millis = Math.min(2 * millis, LONGEST_MILLIS);
        return wait;
    }

    public void reset() {
        millis = FIRST_MILLIS;
    }
}
