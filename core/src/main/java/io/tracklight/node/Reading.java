package io.tracklight.node;

import io.tracklight.data.Batch;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.data.Source;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A format bound to a receiver's fields. Shared by the receiver's tasks. */
public interface Reading {
    /** The fields that leave the receiver. */
    Schema schema();

    /** The columns that decoders fill in an {@link Intake}. */
    List<FieldType> decodedTypes();

    /** Turns a batch of decoded columns into one of {@link #schema()}, by adding the computed fields. */
    Batch complete(Batch decoded, Rejects rejects);

    /**
     * Starts on a file or connection, or goes on where an earlier decoder was.
     *
     * @param saved from {@link StreamDecoder#save()}, perhaps in an earlier run with other fields; null at the start
     */
    StreamDecoder stream(Source source, byte @Nullable [] saved);

    /** What a run's first records suggest is wrong with the model, although they can be read. */
    default Optional<String> doubt(Batch first) {
        return Optional.empty();
    }

    /** Whether a file is one message, so that nothing of it is decoded until it has been ended. */
    default boolean takesFilesWhole() {
        return false;
    }

    /** A dead letter's text, under its {@link Source#header}, as a message that {@link #messages} reads. */
    default byte[] asMessage(String header, byte[] text) {
        return text;
    }

    /** Makes a decoder for one task's whole messages. */
    MessageDecoder messages();
}
