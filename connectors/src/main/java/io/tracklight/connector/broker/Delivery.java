package io.tracklight.connector.broker;

import io.tracklight.data.Hash;
import io.tracklight.node.Inlet;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One message from a broker.
 *
 * @param origin its topic or queue, which dead letters name
 * @param identity the same for each delivery of the message; {@link Inlet#NO_IDENTITY} where nothing tells it apart
 * @param maybeRepeated false where the broker vouches that this is the first delivery
 * @param receipt null where the broker expects none
 */
public record Delivery(
        String origin,
        Map<String, String> attributes,
        Content content,
        long identity,
        boolean maybeRepeated,
        @Nullable Receipt receipt) {
    /** The identity of a message with an ID. Its content counts too, for producers that give several messages one ID. */
    public static long identity(@Nullable String id, byte[] content) {
        return id == null ? Inlet.NO_IDENTITY : Hash.combine(Hash.of(id), Hash.of(content, 0, content.length));
    }

    /** Tells the broker that it need not send the message again. */
    @FunctionalInterface
    public interface Receipt {
        void send() throws IOException;
    }
}
