package io.tracklight.connector.broker;

import org.jspecify.annotations.Nullable;

/**
 * What a message holds.
 *
 * @param flaw why the bytes go to the dead letters unread; null if they are for the reader
 */
public record Content(byte[] bytes, @Nullable String flaw) {
    public static Content of(byte[] bytes) {
        return new Content(bytes, null);
    }
}
