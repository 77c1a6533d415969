package io.tracklight.runtime;

import io.tracklight.node.NodeFailure;
import io.tracklight.plan.Plan;
import java.math.BigDecimal;
import java.util.Optional;

/** Times failures between which nothing has moved, so that a {@code --once} run ends without its server too. */
public final class Outage {
    /** A single failure long ago says nothing about the time since. */
    private static final int FEWEST_FAILURES = 3;

    private final Plan plan;
    private long lastProgress = -1;
    private long sinceNanos;
    private int failures;

    public Outage(Plan plan) {
        this.plan = plan;
    }

    /**
     * Counts a failure, and returns what to stop the run with if that is due.
     *
     * @param progress a count that grows while things work
     */
    public synchronized Optional<NodeFailure> failed(String trouble, long progress) {
        if (progress != lastProgress) {
            lastProgress = progress;
            sinceNanos = System.nanoTime();
            failures = 0;
        }
        failures++;
        if (!plan.once()
                || failures < FEWEST_FAILURES
                || System.nanoTime() - sinceNanos < plan.giveUpAfter().toNanos()) {
            return Optional.empty();
        }
        String seconds = BigDecimal.valueOf(plan.giveUpAfter().toMillis(), 3)
                .stripTrailingZeros()
                .toPlainString();
        return Optional.of(new NodeFailure(trouble + "; gave up after " + seconds + " s (`tracklight.giveUpAfter`)"));
    }
}
