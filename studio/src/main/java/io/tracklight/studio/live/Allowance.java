package io.tracklight.studio.live;

import java.util.concurrent.atomic.AtomicLong;

/** Memory that all layers share for one purpose. Safe for any thread. */
final class Allowance {
    private final long bytes;
    private final AtomicLong used = new AtomicLong();

    Allowance(long bytes) {
        this.bytes = bytes;
    }

    /** A negative amount gives memory back. */
    void use(long amount) {
        used.addAndGet(amount);
    }

    /** Not positive while the allowance holds. */
    long excess() {
        return used.get() - bytes;
    }

    boolean isExceeded() {
        return excess() > 0;
    }

    long bytes() {
        return bytes;
    }
}
