package io.tracklight.node;

import java.io.IOException;
import java.util.Map;

/**
 * A small table of numbers, usually times, by key, for what a node has done and no rewind undoes, such as sending a text message. It is
 * part of the saved state but of no checkpoint, so it holds after a crash all that was synced. For one thread.
 */
public interface Ledger {
    /** A live view, in the order that the keys were last put. */
    Map<String, Long> entries();

    void put(String key, long time);

    /** Frees an entry that no longer matters. It may be back after a restart. */
    void forget(String key);

    /** Returns once all that was put survives the machine; at once if there is nothing new. May be tried again. */
    void sync() throws IOException;
}
