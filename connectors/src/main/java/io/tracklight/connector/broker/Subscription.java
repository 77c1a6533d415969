package io.tracklight.connector.broker;

import io.tracklight.node.TaskContext;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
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

    /** Acknowledges all that has been delivered since the last call. With most brokers, one receipt covers those before it. */
    default void acknowledge(List<Delivery.Receipt> receipts) throws IOException {
        receipts.get(receipts.size() - 1).send();
    }
}
