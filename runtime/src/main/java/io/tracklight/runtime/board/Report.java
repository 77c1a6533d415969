package io.tracklight.runtime.board;

/**
 * What a task tells the coordinator. It is a file's name, so that one listing gives them all.
 *
 * @param checkpoint the one that was saved; for a wish, the last that the task sent a marker for
 * @param task Storm's ID
 */
public record Report(Kind kind, long checkpoint, int task) {
    /** What a report says. */
    public enum Kind {
        /** The task takes part in the attempt. No task does so twice. */
        JOINED,
        /** The task has read or put out something since its last marker. */
        WANTS_CHECKPOINT,
        /** As above, and it should not wait for the interval. */
        NEEDS_CHECKPOINT,
        /** An operator has a pending change. */
        WANTS_CHANGE,
        /** A receiver has read all that must come before a change. */
        CAUGHT_UP,
        /** A receiver will read no more in this attempt. */
        DONE,
        /** The content is the task's part, if it has one. */
        SAVED,
        /** The task could not write its part, but has lost nothing. */
        UNSAVED,
        /** A bolt of the user's has not acked all that the checkpoint would cover. A rewind follows the last answer. */
        UNACKED,
        /** The task has lost something, and needs a rewind. The content says why. */
        LOST,
        /** As above, but a rewind is unlikely to help until a person has acted. */
        FAILED
    }

    String name() {
        return kind + "-" + checkpoint + "-" + task;
    }

    static Report parse(String name) {
        String[] parts = name.split("-");
        return new Report(Kind.valueOf(parts[0]), Long.parseLong(parts[1]), Integer.parseInt(parts[2]));
    }
}
