package io.tracklight.grouping;

import io.tracklight.data.Batch;
import org.jspecify.annotations.Nullable;

/**
 * What one tuple carries from a task to another.
 *
 * @param attempt which try at the stream this belongs to; each rewind starts a higher one
 * @param sequence counts from 0 on each channel in each attempt, so that a lost tuple leaves a hole
 * @param value for {@code START} the checkpoint to restore, or 0; for {@code MARKER} the one to save; else a watermark
 */
public record Message(
        Kind kind,
        long attempt,
        long sequence,
        long value,
        @Nullable Batch batch) {
    public static final int HEARTBEAT_SECONDS = 2;

    public int records() {
        return batch == null ? 0 : batch.size();
    }

    /** What a message says. */
    public enum Kind {
        /** Opens a channel for an attempt. */
        START,
        RECORDS,
        /** All before it on the channel belongs in the checkpoint, and nothing after it. */
        MARKER,
        /** Event time has come this far. */
        WATERMARK,
        /** The same, and nothing is coming in, so the channel should hold back no other. */
        QUIET,
        /** Shows a hole on a channel where nothing else would follow. */
        HEARTBEAT,
        /** The input of a {@code --once} run has ended. Markers may still follow. */
        END
    }
}
