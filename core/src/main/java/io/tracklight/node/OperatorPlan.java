package io.tracklight.node;

import io.tracklight.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A checked filter or mapper. Its tasks in one worker share it, and all that it has loaded.
 *
 * @param routing which task gets which record
 * @param state what the tasks remember; null for a stateless node
 * @param timeUse what it needs of time; {@link io.tracklight.time.Timing} sets this
 */
public record OperatorPlan(
        Schema output, Routing routing, @Nullable StateSpec state, Operator.Factory factory, TimeUse timeUse) {
    /** What a node needs of time. */
    public enum TimeUse {
        NONE,
        WATERMARKS,
        /** Watermarks, by which it puts its input in time order. */
        SORTED
    }

    public OperatorPlan(Schema output, Routing routing, @Nullable StateSpec state, Operator.Factory factory) {
        this(output, routing, state, factory, TimeUse.NONE);
    }

    public boolean followsTime() {
        return timeUse != TimeUse.NONE;
    }

    /** A node that remembers nothing. One thread-safe operator serves all its tasks. */
    public static OperatorPlan stateless(Schema output, Operator operator) {
        return new OperatorPlan(output, Routing.BY_ID, null, task -> operator);
    }
}
