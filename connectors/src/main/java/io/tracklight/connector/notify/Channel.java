package io.tracklight.connector.notify;

import io.tracklight.data.Batch;
import io.tracklight.node.Rejects;
import io.tracklight.node.TaskContext;
import java.io.Closeable;
import java.io.IOException;

/** An open way to the people who are notified. Failures are as for a {@link Sender}. */
@FunctionalInterface
interface Channel extends Closeable {
    @FunctionalInterface
    interface Factory {
        Channel open(TaskContext task) throws IOException;
    }

    /** Returns once the notice of that batch's one record has been taken, or has been rejected. */
    void deliver(Wording.Notice notice, Batch record, Rejects rejects) throws IOException;

    @Override
    default void close() throws IOException {}
}
