package io.tracklight.node;

import io.tracklight.data.Batch;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One task's open way to a destination. All calls come from one thread. Retries are the runtime's: after an IOException
 * from opening or sending it closes the sender, backs off, opens another and sends the same batch again. The exception's
 * message is what the user reads, so it names the destination and the cause. {@link NodeFailure} stops the run.
 */
public interface Sender extends Closeable {
    /** Opens a task's sender, at the start of the run and after each failure. */
    @FunctionalInterface
    interface Factory {
        Sender open(TaskContext task) throws IOException;
    }

    /** Earlier batches may not have arrived, so the runtime rewinds to the last checkpoint. */
    final class Unconfirmed extends IOException {
        public Unconfirmed(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }

    /**
     * Hands the records over, keeping none back for a later call. Those that the destination refuses for good are
     * rejected.
     */
    void send(Batch batch, Rejects rejects) throws IOException;

    /** Returns once all that was sent is safe; a checkpoint waits for it. Any IOException counts as {@link Unconfirmed}. */
    default void sync(Rejects rejects) throws IOException {}
}
