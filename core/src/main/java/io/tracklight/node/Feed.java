package io.tracklight.node;

import java.io.Closeable;
import java.io.IOException;

/**
 * One task of a receiver that cannot rewind. It runs its own threads, reconnects by itself, and writes all it gets to
 * the {@link Inlet}. It stays open through rewinds. Closing it ends its threads and connections.
 */
public interface Feed extends Closeable {
    /** Starts a task. */
    @FunctionalInterface
    interface Factory {
        /** Must not wait for a peer. Throws {@link NodeFailure} for what cannot work, such as a port in use. */
        Feed start(TaskContext task, Inlet inlet) throws IOException;
    }
}
