package io.tracklight.bolts;

import io.tracklight.data.Batch;
import io.tracklight.node.Stateful;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What a bolt task does with its records: run an operator, or feed a sender. An IOException asks for a rewind. */
interface Stage extends Closeable {
    /** Begins an attempt with the state of that checkpoint. */
    void start(long checkpoint) throws IOException;

    void process(String input, Batch batch) throws IOException;

    /** Makes all so far safe that is not state, and returns the state, if there is any. */
    @Nullable
    Stateful settle() throws IOException;

    /** The operator's; see {@link io.tracklight.node.Operator#hasPendingChange}. */
    default boolean hasPendingChange() {
        return false;
    }

    default void applyChange() {}

    /** Event time has come this far. */
    void advance(long watermark);

    /** The input of a {@code --once} run has ended. */
    void end();
}
