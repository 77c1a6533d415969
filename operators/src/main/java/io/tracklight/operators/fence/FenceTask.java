package io.tracklight.operators.fence;

import io.tracklight.data.Batch;
import io.tracklight.data.BytesReader;
import io.tracklight.node.Operator;
import io.tracklight.node.TaskContext;
import io.tracklight.operators.crs.Ground;
import org.jspecify.annotations.Nullable;

/** What the tasks of both fence nodes do alike: they keep their locator on the fences in force, and store live ones. */
abstract class FenceTask implements Operator {
    final LiveFences fences;
    final Locator locator;

    /** Takes a ground if the task measures distances or follows paths. */
    FenceTask(FencedStream stream, @Nullable Ground ground, TaskContext task) {
        fences = new LiveFences(stream, task);
        locator = new Locator(stream, fences.current(), ground, task);
    }

    @Override
    public void broadcast(String input, Batch batch, Output out) {
        fences.prepare(input, batch, out);
    }

    @Override
    public boolean hasPendingChange() {
        return fences.hasPendingChange();
    }

    @Override
    public void applyChange() {
        fences.applyChange();
        locator.use(fences.current());
    }

    void restoreFences(BytesReader header) {
        fences.restore(header);
        locator.use(fences.current());
    }

    @Override
    public void finish(Output out) {
        locator.finish();
    }
}
