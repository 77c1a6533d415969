package io.tracklight.it.faults;

import java.util.SplittableRandom;

/** How many faults the suite injects, and from which seed: {@code -Dfaults=200 -Dfaults.seed=7}. */
public final class FaultPlan {
    private FaultPlan() {}

    /** A test's share of the faults; at least one. */
    public static int share(int percent) {
        return Math.max(1, (Integer.getInteger("faults", 20) * percent + 99) / 100);
    }

    public static SplittableRandom random() {
        return new SplittableRandom(Long.getLong("faults.seed", 1));
    }
}
