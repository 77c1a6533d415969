package io.tracklight.connector.sms;

import io.tracklight.node.Ledger;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.UUID;

/** The messages that have been sent, by event ID, and how many of them fall in the last 24 hours. */
final class SentLog {
    private static final long DAY_MILLIS = Duration.ofHours(24).toMillis();

    /** IDs do not go by age alone: a run may resume, and replay, after any time. */
    private static final int KEPT_IDS = 100_000;

    private final Ledger ledger;
    private final int limit;
    private final Clock clock;
    private final Queue<Long> recent;

    SentLog(Ledger ledger, int limit, Clock clock) {
        this.ledger = ledger;
        this.limit = limit;
        this.clock = clock;
        recent = new ArrayDeque<>(ledger.entries().values());
    }

    boolean has(String eventId) {
        return ledger.entries().containsKey(eventId);
    }

    /** Whether one more may be sent now. Throws while an earlier one cannot be put on record. */
    boolean allowsAnother() throws IOException {
        ledger.sync();
        long dayAgo = clock.millis() - DAY_MILLIS;
        while (!recent.isEmpty() && recent.element() <= dayAgo) {
            recent.remove();
        }
        return recent.size() < limit;
    }

    void add(String eventId) throws IOException {
        long now = clock.millis();
        ledger.put(eventId, now);
        recent.add(now);
        while (ledger.entries().size() > Math.max(KEPT_IDS, recent.size())) {
            ledger.forget(ledger.entries().keySet().iterator().next());
        }
        ledger.sync();
    }

    /** Counts a try that may have been sent, and leaves its record to be sent again. */
    void addUnanswered() throws IOException {
        add("unanswered " + UUID.randomUUID());
    }

    void sync() throws IOException {
        ledger.sync();
    }
}
