package io.tracklight.node;

import io.tracklight.data.Batch;

/**
 * One task of a filter or mapper. All calls come from one thread. Output depends on the input and the state alone,
 * never on the clock or on how records fall into batches, so that a replay gives the same records. To rewind, the
 * runtime drops the operator and makes a new one. Records that it holds back are part of its {@link Stateful state}.
 */
@FunctionalInterface
public interface Operator {
    /** Makes a task. */
    @FunctionalInterface
    interface Factory {
        Operator open(TaskContext task);
    }

    /** Where an operator's records go. */
    interface Output extends Rejects {
        /** Sends records on; an empty batch is ignored. */
        void emit(Batch batch);
    }

    void process(Batch batch, Output out);

    /** Records from one of {@link Routing#broadcastInputs()}. */
    default void broadcast(Batch batch, Output out) {}

    /** Event time has reached this many microseconds on every input: timers up to it are due. */
    default void advance(long watermark, Output out) {}

    /** The input of a {@code --once} run has ended: let go of all that is held back. */
    default void finish(Output out) {}
}
