package io.tracklight.node;

import io.tracklight.data.Schema;
import io.tracklight.model.Settings;

/** A kind of node that delivers records. */
public non-sealed interface SenderType extends NodeType {
    SenderPlan plan(Settings settings, Schema input, PlanContext context);
}
