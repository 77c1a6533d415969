package io.tracklight.connector.broker;

import io.tracklight.net.Trouble;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Hands messages from a client library's thread to the feed's. A full one stops that thread, and so the broker. */
public final class Mailbox {
    private static final int MOST_BYTES = 2 << 20;
    private static final int BYTES_PER_MESSAGE = 256;

    private final Queue<Delivery> waiting = new ArrayDeque<>();
    private long bytes;
    private @Nullable IOException failure;

    /** Waits for room. Drops the message, unacknowledged, once the connection has ended. */
    public synchronized void put(Delivery delivery) throws InterruptedException {
        while (bytes >= MOST_BYTES && failure == null) {
            wait();
        }
        if (failure == null) {
            waiting.add(delivery);
            bytes += weight(delivery);
            notifyAll();
        }
    }

    /** As {@link Subscription#next}. */
    public synchronized @Nullable Delivery take(long waitMillis) throws IOException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(waitMillis);
        try {
            while (waiting.isEmpty() && failure == null && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            throw Trouble.interrupted();
        }
        Delivery delivery = waiting.poll();
        if (delivery != null) {
            bytes -= weight(delivery);
            notifyAll();
        } else if (failure != null) {
            throw failure;
        }
        return delivery;
    }

    private static int weight(Delivery delivery) {
        return BYTES_PER_MESSAGE
                + delivery.origin().length()
                + delivery.content().bytes().length;
    }

    /** The connection has ended. Only what the broker will not send again can still be taken. */
    public synchronized void end(IOException cause) {
        if (failure == null) {
            failure = cause;
            waiting.removeIf(delivery -> delivery.receipt() != null);
            notifyAll();
        }
    }

    /** Frees the library's thread, so that the connection can be closed. */
    public void close() {
        end(new IOException("the connection is closed"));
    }
}
