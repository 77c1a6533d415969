package io.tracklight.node;

import io.tracklight.data.Schema;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import java.util.Optional;

/** A kind of filter or mapper. */
public non-sealed interface OperatorType extends NodeType {
    OperatorPlan plan(Settings settings, Schema input, PlanContext context);

    /** The input node, as the model names it, whose records go to every task. It is no part of {@code input}. */
    default Optional<Text> broadcastInput(Settings settings) {
        return Optional.empty();
    }
}
