package io.tracklight.operators.windows;

import io.tracklight.data.Batch;
import io.tracklight.node.Rejects;
import io.tracklight.time.EventTimes;

/** Rejects the records that a node cannot place in time. */
final class Lateness {
    private Lateness() {}

    /** False, with the record rejected, if it has none. */
    static boolean hasTime(EventTimes times, Batch batch, int row, Rejects rejects) {
        if (!times.has(batch, row)) {
            rejects.reject(batch, row, "no time", "");
            return false;
        }
        return true;
    }

    static void reject(Batch batch, int row, long time, long reached, Rejects rejects) {
        rejects.reject(
                batch,
                row,
                "late",
                EventTimes.instant(time) + ", but time has reached " + EventTimes.instant(reached)
                        + "; `allowedLateness` in `metadata` waits for such records");
    }
}
