package io.tracklight.connector.net;

import io.tracklight.net.Trouble;
import java.io.InterruptedIOException;

/** A wait between two tries, which the stop of the run cuts short. */
public final class Pause {
    private Pause() {}

    public static void forMillis(long millis) throws InterruptedIOException {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw Trouble.interrupted();
        }
    }
}
