package io.tracklight.plan;

import java.io.Serializable;

/**
 * What a spout or bolt carries to its worker: enough to plan the model again there. Plans hold loaded fences and
 * compiled expressions, so they do not travel themselves.
 */
public interface PlanSource extends Serializable {
    /** A worker calls it once, and its tasks share the plan. */
    Plan plan();
}
