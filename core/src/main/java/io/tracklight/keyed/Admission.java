package io.tracklight.keyed;

import io.tracklight.data.Batch;
import io.tracklight.data.TextColumn;
import io.tracklight.node.Rejects;
import io.tracklight.time.EventTimes;

/** Why nodes that follow each object turn a record away, in the same words for all of them. */
public final class Admission {
    private Admission() {}

    /** Whether the row has an ID. If not, it is rejected. */
    public static boolean hasId(Batch batch, TextColumn ids, int row, Rejects rejects) {
        for (int at = ids.start(row), end = at + ids.length(row); at < end; at++) {
            if (ids.bytes()[at] != ' ') {
                return true;
            }
        }
        rejects.reject(batch, row, ids.isNull(row) ? "no feature ID" : "empty feature ID", "");
        return false;
    }

    /** Whether the row has a time. If not, it is rejected. */
    public static boolean hasTime(EventTimes times, Batch batch, int row, Rejects rejects) {
        if (!times.has(batch, row)) {
            rejects.reject(batch, row, "no time", "");
            return false;
        }
        return true;
    }

    public static void rejectLate(Batch batch, int row, long time, long latest, Rejects rejects) {
        rejects.reject(
                batch,
                row,
                "late: older than the object's latest position",
                EventTimes.instant(time) + " is before " + EventTimes.instant(latest));
    }
}
