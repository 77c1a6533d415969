package io.tracklight.connector.net;

import java.util.concurrent.TimeUnit;

/** When a listening receiver of a {@code --once} run is done. Safe for any thread. */
public final class Linger {
    /** Long enough for a script to send file after file. */
    private static final long NANOS = TimeUnit.SECONDS.toNanos(1);

    private volatile long servedNanos;
    private volatile boolean served;

    /** Something has just been taken in. */
    public void served() {
        servedNanos = System.nanoTime();
        served = true;
    }

    public boolean isOver() {
        return served && System.nanoTime() - servedNanos > NANOS;
    }
}
