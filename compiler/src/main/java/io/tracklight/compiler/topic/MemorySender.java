package io.tracklight.compiler.topic;

import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Spec;
import java.util.List;

/** Hands its records to the receivers of a topic in the same topology. */
public final class MemorySender implements OperatorType {
    public static final Key<Text> TOPIC =
            Key.required("topic", ValueType.NAME, "The name that joins senders and receivers, in any of the models.");

    private static final Spec SPEC = new Spec(
            "MemorySender",
            "sender",
            "Passes records to the `MemoryReceiver`s of a topic, in the same or another model.",
            """
            Give the models together, as in `tracklight run a.streaming b.streaming`: they make one topology, and the \
            topic becomes edges of it, locally and on a cluster. Records keep their fields, ID, position, time and \
            place in the checkpoint. All senders of one topic need the same fields.
            """,
            List.of(TOPIC, Key.optional("formatter", ValueType.FORMAT, "No effect: records pass as they are.")));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        return OperatorPlan.stateless(input, (batch, out) -> out.emit(batch));
    }
}
