package io.tracklight.testkit;

import io.tracklight.data.Batch;
import io.tracklight.data.Schema;
import io.tracklight.node.Operator;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.Stateful;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs one task of a filter or mapper. After every step a stateful one is saved and restored into a new instance, so
 * that each test is a restart test too.
 */
public final class OperatorHarness {
    private final Schema input;
    private final RecordingOutput output = new RecordingOutput();
    private final RecordingTask task = new RecordingTask();
    private OperatorPlan plan;
    private Operator operator;
    private long nextLine = 1;

    public OperatorHarness(OperatorPlan plan, Schema input) {
        this.plan = plan;
        this.input = input;
        this.operator = plan.factory().open(task);
    }

    /** Feeds the rows as one batch. Lines count on from earlier calls. */
    public OperatorHarness process(List<?>... rows) {
        Batch batch = Batches.of(input, nextLine, Batches.INTAKE, List.of(rows));
        nextLine += rows.length;
        return process(batch);
    }

    /** Feeds each row as a batch of its own. */
    public OperatorHarness processEach(List<?>... rows) {
        for (List<?> row : rows) {
            process(row);
        }
        return this;
    }

    public OperatorHarness process(Batch batch) {
        operator.process(plan.routing().spread().apply(batch), output);
        return restartAs(plan);
    }

    /** Feeds records of a broadcast input. What they prepare waits for {@link #applyChange}. */
    public OperatorHarness broadcast(String from, Batch batch) {
        operator.broadcast(from, batch, output);
        return restartAs(plan);
    }

    /** Makes the pending change, if there is one, as a checkpoint would. */
    public OperatorHarness applyChange() {
        if (operator.hasPendingChange()) {
            operator.applyChange();
        }
        return restartAs(plan);
    }

    /** Moves event time on to that many microseconds. */
    public OperatorHarness advance(long watermark) {
        operator.advance(watermark, output);
        return restartAs(plan);
    }

    public OperatorHarness finish() {
        operator.finish(output);
        return this;
    }

    /** Goes on with the state so far under another plan, as after an edit of the model. */
    public OperatorHarness restartAs(OperatorPlan changed) {
        Operator next = changed.factory().open(task);
        if (plan.state() != null) {
            state().restoreInto((Stateful) next);
        }
        plan = changed;
        operator = next;
        return this;
    }

    public SavedState state() {
        return SavedState.of((Stateful) operator);
    }

    /** All that has been emitted, as {@link Batches#rows} gives it. */
    public List<List<@Nullable Object>> rows() {
        return output.rows(plan.output());
    }

    public RecordingOutput output() {
        return output;
    }

    public RecordingTask task() {
        return task;
    }
}
