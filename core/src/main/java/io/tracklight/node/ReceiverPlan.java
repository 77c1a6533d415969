package io.tracklight.node;

/** A checked receiver: one that can rewind its source, or one whose input the runtime journals for it. */
public sealed interface ReceiverPlan {
    Reading reading();

    /** The most tasks that can share the work. */
    int maxTasks();

    /**
     * A source that can be read again.
     *
     * @param overFiles whether it reads files alone, so that a {@code --once} run need keep no state
     */
    record Rewinding(Reading reading, int maxTasks, boolean overFiles, Receiver.Factory factory)
            implements ReceiverPlan {}

    /** A source that hands over each record once. It has one task, because one journal keeps one order. */
    record Journalled(Reading reading, Feed.Factory factory) implements ReceiverPlan {
        @Override
        public int maxTasks() {
            return 1;
        }
    }
}
