package io.tracklight.time;

import io.tracklight.data.Batch;
import io.tracklight.data.LongColumn;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.node.Rejects;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;

/** The time of each record: its event time where the stream declares one, else the time it was taken in. */
public final class EventTimes {
    /** The watermark before there is any. */
    public static final long NEVER = Long.MIN_VALUE;

    private final int column;
    private final long maxAhead;

    public EventTimes(Schema schema) {
        column = schema.column(Role.TIME);
        maxAhead = micros(schema.time().maxAhead());
    }

    public static long micros(Duration duration) {
        return TimeUnit.MICROSECONDS.convert(duration);
    }

    public static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    /** Whether the row has a time. Only a declared event time can be missing. */
    public boolean has(Batch batch, int row) {
        return column < 0 || !batch.column(column).isNull(row);
    }

    /** For a row that {@link #has} one. */
    public long of(Batch batch, int row) {
        return column < 0 ? intake(batch, row) : ((LongColumn) batch.column(column)).values()[row];
    }

    /** The row's time, or when it was taken in if it has none or one that is too far ahead. */
    public long orIntake(Batch batch, int row) {
        return has(batch, row) && !isTooFarAhead(batch, row) ? of(batch, row) : intake(batch, row);
    }

    /** Such a time would make all that follows it late, so it moves no watermark. */
    boolean isTooFarAhead(Batch batch, int row) {
        return column >= 0 && has(batch, row) && of(batch, row) > intake(batch, row) + maxAhead;
    }

    /** The batch without the rows that are too far ahead, which are rejected. */
    Batch admit(Batch batch, Rejects rejects) {
        if (column < 0) {
            return batch;
        }
        int[] kept = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < kept.length; row++) {
            if (admits(batch, row, rejects)) {
                kept[count++] = row;
            }
        }
        return batch.select(kept, count);
    }

    /** Rejects the row if it is too far ahead. */
    public boolean admits(Batch batch, int row, Rejects rejects) {
        if (!isTooFarAhead(batch, row)) {
            return true;
        }
        rejects.reject(
                batch,
                row,
                "time too far ahead",
                instant(of(batch, row)) + ", but taken in at " + instant(intake(batch, row))
                        + "; if the feed writes local times, set `timeZone` in `metadata`, else raise `maxAhead`");
        return false;
    }

    private static long intake(Batch batch, int row) {
        return 1000 * batch.origins().intakeMillis()[batch.origin(row)];
    }
}
