package io.tracklight.time;

import static java.util.Objects.requireNonNull;

import io.tracklight.data.Schema;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorPlan.TimeUse;
import io.tracklight.node.StateSpec;

/**
 * How a stateful node follows time. A node that cares about time plans itself as usual and returns {@link #apply} of
 * that plan. Its operator then gets no record from too far ahead, and can rely on this:
 *
 * <ul>
 *   <li>{@code Operator.advance} is called with rising watermarks, if the node has timers. When it is called depends on
 *       how records fall into batches, so what the node puts out for a key must not.
 *   <li>{@code Batch.watermark} is never below the last of those, and is the same on every replay. Judge lateness by it,
 *       and before handling a record, treat its key's timers up to it as fired.
 * </ul>
 *
 * @param timers whether the operator wants {@code Operator.advance}
 * @param sorted whether records wait for the watermark and are then handed over in time order. A late one, or one with
 *     no time, takes its place at its watermark. A sorted record's watermark is the time it was sorted by
 */
public record Timing(boolean timers, boolean sorted) {
    /** For a node that follows each key's own records: they are sorted where the model gives an allowed lateness. */
    public static Timing perKey(Schema input, boolean timers) {
        return new Timing(timers, input.time().allowedLateness() != null);
    }

    /** The same node, following time. Its saved state fits under any timing. */
    public OperatorPlan apply(OperatorPlan plan, Schema input) {
        StateSpec state = requireNonNull(plan.state(), "a node that follows time has state");
        int[] key = plan.routing().keyColumns(input);
        return new OperatorPlan(
                plan.output(),
                plan.routing(),
                new StateSpec(state.keyedBy(), TimedOperator.describer(state.describer())),
                task -> new TimedOperator(plan.factory().open(task), this, input, key),
                sorted ? TimeUse.SORTED : timers ? TimeUse.WATERMARKS : TimeUse.NONE);
    }
}
