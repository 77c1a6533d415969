package io.tracklight.node;

import java.util.List;

/** A checked receiver: one that can rewind its source, or one whose input the runtime journals for it. */
public sealed interface ReceiverPlan {
    Reading reading();

    /** The most tasks that can share the work. */
    int maxTasks();

    /**
     * A source that can be read again.
     *
     * @param overFiles whether it reads files alone, so that a {@code --once} run need keep no state
     * @param limits what the delivery promise asks of the source, each in words that follow the node's name
     */
    record Rewinding(Reading reading, int maxTasks, boolean overFiles, Receiver.Factory factory, List<String> limits)
            implements ReceiverPlan {
        public Rewinding(Reading reading, int maxTasks, boolean overFiles, Receiver.Factory factory) {
            this(reading, maxTasks, overFiles, factory, List.of());
        }
    }

    /**
     * A source that cannot be read again. It has one task, because one journal keeps one order.
     */
    record Journalled(Reading reading, Repeats repeats, Feed.Factory factory) implements ReceiverPlan {
        /** What becomes of a message that reached the journal and was not acknowledged. */
        public enum Repeats {
            /** The source sends nothing twice. */
            NONE,
            /** It comes again, and is known by its identity. */
            KNOWN,
            /** It comes again, as a new record. */
            UNKNOWN
        }

        /** A source that hands over each record once. */
        public Journalled(Reading reading, Feed.Factory factory) {
            this(reading, Repeats.NONE, factory);
        }

        @Override
        public int maxTasks() {
            return 1;
        }
    }
}
