package io.tracklight.runtime;

import io.tracklight.node.Causes;
import io.tracklight.node.NodeFailure;
import io.tracklight.plan.Plan;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * A run whose tasks are all in this JVM, as the program that started it sees it. Open it, start the plan's topology
 * with {@link #stormConfig()} added, wait for {@link #ended()}, stop Storm, and close it.
 */
public final class LocalRun implements AutoCloseable {
    private final Worker worker;

    private LocalRun(Worker worker) {
        this.worker = worker;
    }

    /**
     * Takes the plan's state for this run. Throws {@link RunFailure} if it is in use or out of reach.
     *
     * @param fresh sets the saved state aside first
     */
    public static LocalRun open(Plan plan, boolean fresh, RunListener listener) {
        Worker worker = Worker.openLocal(plan, listener);
        try {
            worker.lockState();
            worker.offerMetrics(0);
            if (fresh) {
                worker.startOver();
            }
        } catch (IOException e) {
            worker.release();
            throw new RunFailure("cannot keep state in " + worker.store() + ": " + Causes.of(e), e);
        } catch (NodeFailure e) {
            worker.release();
            throw RunFailure.of(null, e, plan.secrets());
        }
        return new LocalRun(worker);
    }

    /** Tells the topology's tasks that they belong to this run. */
    public Map<String, Object> stormConfig() {
        return Map.of(Worker.LOCAL_RUN, worker.run());
    }

    /**
     * Completes when a {@code --once} run has ended or a stop has gone through: all that was read is then delivered and
     * in a checkpoint. Fails with a {@link RunFailure}.
     */
    public CompletableFuture<Void> ended() {
        return worker.ended().copy();
    }

    /** Stops taking records in. The run ends once those in flight are delivered, which a destination that is down delays. */
    public void stop() {
        worker.stop();
    }

    /** By node, in the plan's order. */
    public Map<String, NodeCounts> counts() {
        Map<String, NodeCounts> counts = new LinkedHashMap<>();
        worker.plan().nodes().forEach(node -> counts.put(node.name(), NodeCounts.of(worker.counts(node.name()))));
        return counts;
    }

    @Override
    public void close() {
        worker.release();
    }
}
