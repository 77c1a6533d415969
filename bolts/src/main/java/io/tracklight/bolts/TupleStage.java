package io.tracklight.bolts;

import io.tracklight.data.Batch;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Stateful;
import io.tracklight.runtime.Task;
import java.util.List;
import java.util.function.Consumer;
import org.apache.storm.daemon.Acker;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Emits one task's records for a user's bolts. It has nothing to settle: the tuples are anchored to their batch, and the
 * receiver that sent it holds the checkpoint back until they are acked.
 */
final class TupleStage implements Stage {
    private final Task task;
    private final TupleOutput output;
    private final Consumer<List<@Nullable Object>> anchored;
    private final boolean hasReaders;
    private final boolean hasAckers;

    TupleStage(Task task, TupleOutput output, TopologyContext context, Consumer<List<@Nullable Object>> anchored) {
        this.task = task;
        this.output = output;
        this.anchored = anchored;
        hasReaders = context.getThisTargets().containsKey(Utils.DEFAULT_STREAM_ID);
        hasAckers = !context.getComponentTasks(Acker.ACKER_COMPONENT_ID).isEmpty();
    }

    /** In either case Storm would ack what nobody has dealt with. */
    @Override
    public void start(long checkpoint) {
        if (!hasReaders) {
            throw new NodeFailure("no bolt reads from it. Subscribe one to `" + task.nodeName() + "`");
        } else if (!hasAckers) {
            throw new NodeFailure("the topology has no ackers. Set `topology.acker.executors` to 1 or more");
        }
    }

    @Override
    public void process(String input, Batch batch) {
        output.forEachTuple(batch, anchored);
        task.emitted(batch);
    }

    @Override
    public @Nullable Stateful settle() {
        return null;
    }

    @Override
    public void advance(long watermark) {}

    @Override
    public void end() {}

    @Override
    public void close() {}
}
