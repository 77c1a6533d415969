package io.tracklight.runtime;

import io.tracklight.data.Batch;
import org.jspecify.annotations.Nullable;

/** Hears what a run has to say, from any thread. Secrets are hidden already. */
public interface RunListener {
    /** Something worth a line. The node is null where the message is about the whole run. */
    void info(@Nullable String node, String message);

    /** Trouble that the run is riding out. */
    void warn(@Nullable String node, String message);

    /** Records have left a node, or a sender has written them. */
    default void emitted(String node, Batch batch) {}
}
