package io.tracklight.node;

import io.tracklight.data.Source;
import java.util.Map;

/** Decodes messages that are whole in themselves, such as a datagram or a Kafka record. */
@FunctionalInterface
public interface MessageDecoder {
    /** Decodes all records of the message, however full the intake is. They share its place. Bad ones are rejected. */
    void decode(Source source, long place, byte[] bytes, int from, int length, Intake intake);

    /** The same for a message that has attributes. Only a decoder for fields that name one looks at them. */
    default void decode(
            Source source,
            long place,
            Map<String, String> attributes,
            byte[] bytes,
            int from,
            int length,
            Intake intake) {
        decode(source, place, bytes, from, length, intake);
    }
}
