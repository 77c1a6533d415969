package io.tracklight.state.journal;

import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * How far a journal outlives {@code kill -9}. Nothing past that is read, or its output could outlast it. Safe for any
 * thread.
 */
final class Horizon {
    /** Each sync of such a store is a request and an object, so a reader asks for few. */
    private static final long SYNC_PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final boolean keepsUnsyncedWrites;
    private volatile Map.Entry<Long, Long> end = Map.entry(0L, 0L);
    private volatile long syncedNanos = System.nanoTime() - SYNC_PERIOD_NANOS;

    Horizon(boolean keepsUnsyncedWrites, Map.@Nullable Entry<Long, Long> stored) {
        this.keepsUnsyncedWrites = keepsUnsyncedWrites;
        if (stored != null) {
            end = stored;
        }
    }

    /** Takes the last segment and its length as they were before a sync; null if there was none. */
    void synced(Map.@Nullable Entry<Long, Long> written) {
        if (written != null && !written.equals(end)) {
            end = written;
            syncedNanos = System.nanoTime();
        }
    }

    boolean isSyncDue() {
        return System.nanoTime() - syncedNanos >= SYNC_PERIOD_NANOS;
    }

    /** The part of a segment of that length that is before the horizon. */
    long within(long segment, long length) {
        Map.Entry<Long, Long> safe = end;
        if (keepsUnsyncedWrites || segment < safe.getKey()) {
            return length;
        }
        return segment == safe.getKey() ? Math.min(length, safe.getValue()) : 0;
    }
}
