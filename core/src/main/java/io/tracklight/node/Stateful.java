package io.tracklight.node;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;

/**
 * The state of an operator: entries by key, under a header. The runtime files them by key group, so the
 * number of tasks can change between runs. It restores into a new instance only, before the first record.
 */
public interface Stateful {
    /** Takes the entries of a checkpoint. */
    @FunctionalInterface
    interface Entries {
        /**
         * Starts an entry, and returns the buffer to append its value to.
         *
         * @param key as {@link io.tracklight.data.Keys} gives it for the node's routing
         */
        Bytes add(byte[] key, int from, int length);
    }

    /** Takes back the entries that were saved under one header. */
    @FunctionalInterface
    interface Loader {
        void load(byte[] key, int from, int length, BytesReader value);
    }

    /** Writes the version of this node's stored form, then whatever the values refer to or all keys share. */
    void saveHeader(Bytes header);

    void saveEntries(Entries entries);

    /**
     * Called for each task of the run that made the checkpoint; the loader then gets those of its entries that belong
     * here. Throws {@link NodeFailure} with the cure where the model has changed in a way that the state cannot survive.
     */
    Loader restore(BytesReader header);
}
