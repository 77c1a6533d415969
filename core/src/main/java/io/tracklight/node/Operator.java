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

    /**
     * Records from one of {@link Routing#broadcastInputs()}. Where they fall among the other records differs between
     * tasks and replays, so they may only prepare a change, which is part of the state until it is made.
     */
    default void broadcast(String input, Batch batch, Output out) {}

    /** Whether broadcast records have prepared a change. The runtime then takes a checkpoint as soon as it can. */
    default boolean hasPendingChange() {
        return false;
    }

    /**
     * Makes the pending change. All tasks do so at the same checkpoint, just before they save, and no record follows
     * until it has committed. A replay therefore meets the change at the same place.
     */
    default void applyChange() {}

    /** Event time has reached this many microseconds on every input: timers up to it are due. */
    default void advance(long watermark, Output out) {}

    /** The input of a {@code --once} run has ended: let go of all that is held back. */
    default void finish(Output out) {}

    /** The plan is done with, in a process that goes on: end what would outlast it, such as a helper process. */
    default void release() {}
}
