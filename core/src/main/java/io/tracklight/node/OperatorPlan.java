package io.tracklight.node;

import io.tracklight.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A checked filter or mapper. Its tasks in one worker share it, and all that it has loaded.
 *
 * @param routing which task gets which record
 * @param state what the tasks remember; null for a stateless node
 * @param followsTime whether it needs watermarks; {@link io.tracklight.time.Timing} sets this
 */
public record OperatorPlan(
        Schema output, Routing routing, @Nullable StateSpec state, Operator.Factory factory, boolean followsTime) {
    public OperatorPlan(Schema output, Routing routing, @Nullable StateSpec state, Operator.Factory factory) {
        this(output, routing, state, factory, false);
    }

    /** A node that remembers nothing. One thread-safe operator serves all its tasks. */
    public static OperatorPlan stateless(Schema output, Operator operator) {
        return new OperatorPlan(output, Routing.BY_ID, null, task -> operator);
    }
}
