package io.tracklight.connector.notify;

import io.tracklight.data.Batch;
import io.tracklight.data.Keys;
import io.tracklight.data.TextColumn;
import io.tracklight.node.Ledger;
import io.tracklight.time.EventTimes;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;

/** Decides which records are worth a notification. A ledger holds the time of each object's last one. */
final class QuietPeriod {
    /** Periods that are over stay up to this many, since a replay must find those that it falls into. */
    private static final int KEPT = 100_000;

    private final long micros;
    private final int[] keyColumns;
    private final EventTimes times;

    QuietPeriod(long micros, int[] keyColumns, EventTimes times) {
        this.micros = micros;
        this.keyColumns = keyColumns;
        this.times = times;
    }

    TextColumn keys(Batch batch) {
        return Keys.of(batch, keyColumns);
    }

    boolean covers(Ledger sent, TextColumn keys, Batch batch, int row) {
        Long last = micros == 0 ? null : sent.entries().get(key(keys, row));
        return last != null && times.orIntake(batch, row) - last < micros;
    }

    void start(Ledger sent, TextColumn keys, Batch batch, int row) throws IOException {
        if (micros == 0) {
            return;
        }
        long time = times.orIntake(batch, row);
        sent.put(key(keys, row), time);
        while (sent.entries().size() > KEPT) {
            Map.Entry<String, Long> oldest =
                    sent.entries().entrySet().iterator().next();
            if (time - oldest.getValue() < micros) {
                break;
            }
            sent.forget(oldest.getKey());
        }
        sent.sync();
    }

    private static String key(TextColumn keys, int row) {
        return Objects.toString(keys.get(row), "");
    }
}
