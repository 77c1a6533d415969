package io.tracklight.node;

import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/**
 * One task of a receiver that can rewind. All calls come from one thread. To rewind, the runtime closes it and opens
 * another at the positions of the last checkpoint.
 */
public interface Receiver extends Closeable {
    /** Opens a task. */
    @FunctionalInterface
    interface Factory {
        /**
         * Must not wait for the source.
         *
         * @param positions those of all the node's tasks, whose number may have changed; empty on a first start
         */
        Receiver open(TaskContext task, Map<String, byte[]> positions) throws IOException;
    }

    /** What a poll found. */
    enum Progress {
        /** Call again at once. */
        MORE,
        /** Nothing for now: call again within 50 ms, or 250 ms once the stream has been idle for seconds. */
        IDLE,
        /** Nothing may be read until {@link #positions()} is in a checkpoint, and {@link #committed} has said so. */
        SAVE_FIRST,
        /** All that was there has been read. Only in a {@code --once} run. */
        FINISHED
    }

    /**
     * Decodes what is ready until the intake {@link Intake#isFull is full}. Blocks for a few tens of milliseconds at
     * most, and only while it has nothing. After an IOException the runtime warns, backs off and polls again, so the
     * receiver stays usable; {@link NodeFailure} stops the run.
     */
    Progress poll(Intake intake) throws IOException;

    /**
     * Where to go on from, just after the last record put into an intake. Each name, such as a file's or a partition's,
     * belongs to one task. The bytes are stored, so they start with a version.
     */
    Map<String, byte[]> positions();

    /** Those positions are in a checkpoint now. */
    default void committed(Map<String, byte[]> positions) throws IOException {}

    /** The share of a finite input that has been read, from 0 to 1; NaN where there is no such thing. */
    default double progress() {
        return Double.NaN;
    }

    /** How much waits to be read, in the source's own unit (bytes of a file, messages of a topic); 0 if unknown. */
    default long lag() {
        return 0;
    }

    /** Whether each {@link io.tracklight.data.Source} has an order of its own, and so its own watermark. */
    default boolean isPartitioned() {
        return false;
    }

    /**
     * For a partitioned receiver, the source identity of each of this task's partitions, and whether more may be waiting
     * there. Empty until it knows its partitions.
     */
    default Optional<Map<Long, Boolean>> waitingPartitions() {
        return Optional.empty();
    }

    /** A stored position in a user's words, by name. */
    default Map<String, String> describePositions() {
        return Map.of();
    }
}
