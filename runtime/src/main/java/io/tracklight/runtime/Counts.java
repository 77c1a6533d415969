package io.tracklight.runtime;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** What one task has done since it started. A record that is replayed counts again. Safe for any thread. */
public final class Counts {
    private static final int MOST_REASONS = 100;

    final AtomicLong in = new AtomicLong();
    final AtomicLong out = new AtomicLong();
    final AtomicLong rejected = new AtomicLong();
    final AtomicLong untaken = new AtomicLong();
    final Map<String, AtomicLong> reasons = new ConcurrentHashMap<>();
    volatile double progress = Double.NaN;
    volatile long lag;
    volatile long stateEntries;
    volatile long stateBytes;

    /** A receiver counts all that it has read, rejected records too. */
    public void addIn(int records) {
        in.addAndGet(records);
    }

    /** Takes a receiver's {@code progress} and {@code lag}. */
    public void setPlace(double share, long waiting) {
        progress = share;
        lag = waiting;
    }

    void addRejected(String reason) {
        rejected.incrementAndGet();
        String counted = reasons.size() < MOST_REASONS || reasons.containsKey(reason) ? reason : "other reasons";
        reasons.computeIfAbsent(counted, unused -> new AtomicLong()).incrementAndGet();
    }
}
