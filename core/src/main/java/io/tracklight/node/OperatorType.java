package io.tracklight.node;

import io.tracklight.data.Schema;
import io.tracklight.model.Settings;

/** A kind of filter or mapper. */
public non-sealed interface OperatorType extends NodeType {
    OperatorPlan plan(Settings settings, Schema input, PlanContext context);
}
