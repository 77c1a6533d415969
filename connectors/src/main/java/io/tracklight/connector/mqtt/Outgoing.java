package io.tracklight.connector.mqtt;

import org.jspecify.annotations.Nullable;

/** A message to publish with QoS 1, and what has come of it. */
final class Outgoing {
    final String topic;
    final byte[] payload;
    final String eventId;

    /** Whether the broker has taken it or refused it for good. */
    boolean settled;

    @Nullable
    String refusal;

    Outgoing(String topic, byte[] payload, String eventId) {
        this.topic = topic;
        this.payload = payload;
        this.eventId = eventId;
    }

    /** About that of its packet. */
    int size() {
        return topic.length() + payload.length;
    }

    void refuse(String reason) {
        settled = true;
        refusal = reason;
    }
}
