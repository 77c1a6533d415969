package io.tracklight.spouts;

import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import io.tracklight.runtime.board.Orders;
import io.tracklight.runtime.board.Report;
import io.tracklight.state.checkpoint.Manifest;
import io.tracklight.state.checkpoint.Part;
import io.tracklight.store.Store;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Decides for the coordinator at which checkpoints operators make their pending changes. */
final class Changes {
    /** Records stand still during such a checkpoint, so a run of changes gets at most a fifth of the time. */
    private static final int REST_FACTOR = 4;

    private final Plan plan;
    private final int receivers;
    private long restUntilNanos = System.nanoTime();

    Changes(Plan plan, int receivers) {
        this.plan = plan;
        this.receivers = receivers;
    }

    /**
     * Whether records must wait for a first change. They do where a steering receiver has yet to bring anything, and in
     * a {@code --once} run, which would else be over before it had. A replay cannot wait: it comes before any change.
     */
    boolean mustComeFirst(Optional<Manifest> saved, Store store) throws IOException {
        Set<String> steering = plan.steeringReceivers();
        boolean worthWaiting = false;
        for (String receiver : steering) {
            List<Part> parts = saved.map(manifest -> manifest.partsOf(receiver)).orElse(List.of());
            if (parts.isEmpty()) {
                return true;
            }
            worthWaiting |= plan.once() || parts.stream().allMatch(part -> part.entries() == 0);
        }
        for (PlannedNode node : plan.nodes()) {
            if (worthWaiting && !steering.contains(node.name()) && ReadAhead.bound(store, node.name()) > 0) {
                return false;
            }
        }
        return worthWaiting;
    }

    /** Whether a change is wanted, and every receiver is ready for it. */
    boolean isWanted(Orders orders, List<Report> reports) {
        return Coordinator.count(reports, Report.Kind.CAUGHT_UP, 0) == receivers
                && (orders.change() == Orders.FIRST_CHANGE
                        || Coordinator.count(reports, Report.Kind.WANTS_CHANGE, orders.requested()) > 0);
    }

    /** How long the next change has to wait. */
    long restMillis() {
        return TimeUnit.NANOSECONDS.toMillis(restUntilNanos - System.nanoTime());
    }

    void madeSince(long startNanos) {
        long now = System.nanoTime();
        restUntilNanos =
                now + Math.min(REST_FACTOR * (now - startNanos), plan.interval().toNanos());
    }
}
