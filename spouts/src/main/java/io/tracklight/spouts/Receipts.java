package io.tracklight.spouts;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * Follows one receiver task's batches into a user's bolts. Those take no part in checkpoints, so only Storm's ack of a
 * whole tuple tree shows that its records have been delivered.
 *
 * <p>A bolt that is given more than it can do within Storm's time-out would fail the same replay for ever. So the records
 * on their way are limited: to a quarter after a time-out, and to double after a checkpoint whose acks came early.
 */
final class Receipts {
    private static final int FIRST_ALLOWANCE = 1024;
    private static final int LARGEST_ALLOWANCE = 1 << 20;
    private static final long NONE_FAILED = Long.MAX_VALUE;

    private record Sent(int records, long afterMarker, long nanos) {}

    private final long timeOutNanos;
    private final LongSupplier nanoClock;
    private final Map<Window.Flight, Sent> unacked = new HashMap<>();
    private int unackedRecords;
    private long failedAfterMarker = NONE_FAILED;

    private int allowance = FIRST_ALLOWANCE;
    private boolean heldBack;
    private long slowestNanos;

    Receipts(Duration timeOut, LongSupplier nanoClock) {
        this.timeOutNanos = timeOut.toNanos();
        this.nanoClock = nanoClock;
    }

    /** How many records may be read now. None until half are acked, so that batches stay large. */
    int room() {
        boolean full = unackedRecords > allowance / 2;
        heldBack |= full;
        return full ? 0 : allowance - unackedRecords;
    }

    void sent(Window.Flight flight, int records, long afterMarker) {
        unacked.put(flight, new Sent(records, afterMarker, nanoClock.getAsLong()));
        unackedRecords += records;
    }

    /** All tuples of the batch have been acked. */
    void acked(Window.Flight flight) {
        Sent sent = unacked.remove(flight);
        if (sent != null) {
            unackedRecords -= sent.records;
            slowestNanos = Math.max(slowestNanos, nanoClock.getAsLong() - sent.nanos);
        }
    }

    void failed(Window.Flight flight) {
        Sent sent = unacked.get(flight);
        if (sent == null) {
            return;
        }
        if (!hasFailure() && nanoClock.getAsLong() - sent.nanos > timeOutNanos / 2) {
            allowance = Math.max(1, allowance / 4);
            heldBack = false;
        }
        failedAfterMarker = Math.min(failedAfterMarker, sent.afterMarker);
    }

    boolean hasFailure() {
        return failedAfterMarker != NONE_FAILED;
    }

    boolean hasFailureBefore(long marker) {
        return failedAfterMarker < marker;
    }

    /** Whether anything that left before that marker has yet to be acked. */
    boolean isOwedBefore(long marker) {
        return unacked.values().stream().anyMatch(sent -> sent.afterMarker < marker);
    }

    void committed() {
        if (heldBack && !hasFailure() && slowestNanos < timeOutNanos / 4) {
            allowance = Math.min(LARGEST_ALLOWANCE, 2 * allowance);
        }
        heldBack = false;
        slowestNanos = 0;
    }

    /** All that has left so far will be read again. */
    void rewound() {
        unacked.clear();
        unackedRecords = 0;
        failedAfterMarker = NONE_FAILED;
    }
}
