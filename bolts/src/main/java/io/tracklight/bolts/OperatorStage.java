package io.tracklight.bolts;

import static java.util.Objects.requireNonNull;

import io.tracklight.data.Batch;
import io.tracklight.node.Operator;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.Stateful;
import io.tracklight.runtime.Task;
import io.tracklight.runtime.TaskState;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs one task of a filter or mapper. Each attempt gets a new operator. */
final class OperatorStage implements Stage, Operator.Output {
    private final Task task;
    private final OperatorPlan plan;
    private final TaskState state;
    private final Consumer<Batch> downstream;
    private @Nullable Operator operator;

    OperatorStage(Task task, OperatorPlan plan, TaskState state, Consumer<Batch> downstream) {
        this.task = task;
        this.plan = plan;
        this.state = state;
        this.downstream = downstream;
    }

    @Override
    public void start(long checkpoint) throws IOException {
        operator = null; // So that the old state and the new are never in memory together.
        operator = plan.factory().open(task);
        Stateful stateful = settle();
        if (stateful != null) {
            state.restore(checkpoint, stateful);
        }
    }

    @Override
    public void process(String input, Batch batch) {
        if (plan.routing().broadcastInputs().contains(input)) {
            requireNonNull(operator).broadcast(input, batch, this);
        } else {
            requireNonNull(operator).process(batch, this);
        }
    }

    @Override
    public @Nullable Stateful settle() {
        return plan.state() == null ? null : (Stateful) operator;
    }

    @Override
    public boolean hasPendingChange() {
        return operator != null && operator.hasPendingChange();
    }

    @Override
    public void applyChange() {
        requireNonNull(operator).applyChange();
    }

    @Override
    public void advance(long watermark) {
        requireNonNull(operator).advance(watermark, this);
    }

    @Override
    public void end() {
        requireNonNull(operator).finish(this);
    }

    @Override
    public void emit(Batch batch) {
        downstream.accept(batch);
    }

    @Override
    public void reject(Batch batch, int row, String reason, String detail) {
        task.reject(batch, row, reason, detail);
    }

    @Override
    public void close() {}
}
