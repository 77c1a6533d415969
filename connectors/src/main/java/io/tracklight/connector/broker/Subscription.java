package io.tracklight.connector.broker;

import io.tracklight.node.Inlet;
import io.tracklight.node.TaskContext;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One connection on which a broker delivers messages. For one thread. After an IOException it is only closed. */
public interface Subscription extends Closeable {
    /** Connects and subscribes. */
    @FunctionalInterface
    interface Factory {
        Subscription open(TaskContext task, int maxInFlight) throws IOException;
    }

    /** The next message, or null if none comes within that time, which may be 0. */
    @Nullable
    Delivery next(long waitMillis) throws IOException;

    /**
     * Tells, of each of this connection's deliveries in turn, whether it is in the journal already.
     *
     * @param journalled from {@link Inlet#lastIdentities}, before the first of them; the caller's no longer
     */
    default Predicate<Delivery> repeats(long[] journalled) {
        Arrays.sort(journalled);
        return delivery -> delivery.maybeRepeated() && Arrays.binarySearch(journalled, delivery.identity()) >= 0;
    }

    /** Acknowledges all that has been delivered since the last call. With most brokers, one receipt covers those before it. */
    default void acknowledge(List<Delivery.Receipt> receipts) throws IOException {
        receipts.get(receipts.size() - 1).send();
    }
}
