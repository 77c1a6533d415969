package io.tracklight.runtime;

import static java.util.Objects.requireNonNull;

import io.tracklight.node.NodeFailure;
import io.tracklight.plan.Plan;
import io.tracklight.runtime.board.Board;
import io.tracklight.state.StateFolder;
import io.tracklight.state.checkpoint.Checkpoints;
import io.tracklight.store.Store;
import java.io.IOException;
import java.nio.file.AccessDeniedException;

/** A topology's state as the machine that submits it sees it, which may be not at all. It only reads. */
public final class ClusterState {
    private final Plan plan;
    private final Store store;

    public ClusterState(Plan plan) {
        this.plan = plan;
        this.store = StateFolder.open(requireNonNull(plan.stateLocation()));
    }

    /** Whether a cluster has used this state, and it can be read from here. */
    public boolean isVisible() {
        try {
            return !store.list(StateFolder.BOARD).isEmpty();
        } catch (IOException onlyForTheWorkers) {
            return false;
        }
    }

    /** Throws {@link RunFailure} with the cure if the workers would refuse the saved state. */
    public void checkFit() {
        try {
            new Checkpoints(store)
                    .newestSound(warning -> {})
                    .ifPresent(saved -> ModelChanges.check(saved, plan, warning -> {}));
        } catch (AccessDeniedException onlyForTheWorkers) {
            // They make the same check.
        } catch (IOException | NodeFailure e) {
            throw RunFailure.of(null, e, plan.secrets());
        }
    }

    /** Whether the topology with that ID is known to have taken its last checkpoint. */
    public boolean hasStopped(String topologyId) throws IOException {
        return isVisible()
                && new Board(store, topologyId, true, () -> {}).orders().complete();
    }
}
