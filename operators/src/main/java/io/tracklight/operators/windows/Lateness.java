package io.tracklight.operators.windows;

import io.tracklight.data.Batch;
import io.tracklight.node.Rejects;
import io.tracklight.time.EventTimes;

/** Rejects the records that come after their time has passed. */
final class Lateness {
    private Lateness() {}

    static void reject(Batch batch, int row, long time, long reached, Rejects rejects) {
        rejects.reject(
                batch,
                row,
                "late",
                EventTimes.instant(time) + ", but time has reached " + EventTimes.instant(reached)
                        + "; `allowedLateness` in `metadata` waits for such records");
    }
}
