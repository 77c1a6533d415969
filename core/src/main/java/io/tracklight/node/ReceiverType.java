package io.tracklight.node;

import io.tracklight.model.Settings;

/** A kind of node that takes records in. */
public non-sealed interface ReceiverType extends NodeType {
    ReceiverPlan plan(Settings settings, PlanContext context);
}
