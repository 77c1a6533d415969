package io.tracklight.node;

import java.io.IOException;

/** What a running task of a node may ask. Safe for any thread. */
public interface TaskContext {
    String nodeName();

    /** From 0. */
    int taskIndex();

    int taskCount();

    /** Whether the run ends once the receivers have read what is there now. */
    boolean once();

    /**
     * A number that is the same for all runs that resume from one state, and another after a fresh start. A source's
     * places can be compared only within one history: a file of the same name may be a new one.
     */
    default long history() throws IOException {
        return 0;
    }

    /** Tells the user something worth a line, such as where the node listens. */
    void info(String message);

    /** Tells the user, and Storm UI, of trouble that the node is riding out. Repeats of one message are folded. */
    void warn(String message);

    /**
     * Warns that a server is away and will be tried again. A {@code --once} run fails once that has gone on for too long
     * with no record passing the node.
     *
     * @param trouble what is wrong, which also serves for the failure
     * @param meanwhile what happens about it, such as {@code trying again}
     */
    default void retrying(String trouble, String meanwhile) {
        warn(trouble + "; " + meanwhile);
    }

    /** Counts records that a sender let go because nobody was there to take them. */
    void countUntaken(long records);

    /** The node's own ledger, the same one at each call. Only for a node whose plan allows one task. */
    Ledger ledger() throws IOException;
}
