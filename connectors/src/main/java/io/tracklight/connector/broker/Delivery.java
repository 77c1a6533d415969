package io.tracklight.connector.broker;

import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One message from a broker.
 *
 * @param origin its topic or queue, which dead letters name
 * @param receipt null where the broker expects none
 */
public record Delivery(
        String origin,
        Map<String, String> attributes,
        Content content,
        @Nullable Receipt receipt) {
    /** Tells the broker that it need not send the message again. */
    @FunctionalInterface
    public interface Receipt {
        void send() throws IOException;
    }
}
