package io.tracklight.connector.file;

import io.tracklight.node.Intake;
import io.tracklight.node.Receiver;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Lets a set number of records through in each period. Time that was missed is not made up for. */
final class PacedReceiver implements Receiver {
    private final Receiver paced;
    private final int rows;
    private final long periodNanos;
    private final LongSupplier nanoClock;
    private long nextNanos;
    private int left;
    private boolean drained;

    PacedReceiver(Receiver paced, int rows, Duration period, LongSupplier nanoClock) {
        this.paced = paced;
        this.rows = rows;
        this.periodNanos = period.toNanos();
        this.nanoClock = nanoClock;
        this.nextNanos = nanoClock.getAsLong();
    }

    @Override
    public Progress poll(Intake intake) throws IOException {
        long late = nanoClock.getAsLong() - nextNanos;
        if (late >= 0) {
            long periods = late / periodNanos + 1;
            nextNanos += periods * periodNanos;
            // Polls come some 50 ms apart, so shorter periods are served several at a time.
            long served = Math.min(periods, Math.max(1, TimeUnit.MILLISECONDS.toNanos(100) / periodNanos));
            left = (int) Math.min(Integer.MAX_VALUE, served * rows);
        }
        if (left <= 0) {
            return Progress.IDLE;
        }
        int before = intake.seen();
        intake.limit(left);
        try {
            Progress progress = paced.poll(intake);
            drained = progress != Progress.MORE;
            return progress;
        } finally {
            left -= intake.seen() - before;
        }
    }

    @Override
    public Map<String, byte[]> positions() {
        return paced.positions();
    }

    @Override
    public void committed(Map<String, byte[]> positions) throws IOException {
        paced.committed(positions);
    }

    @Override
    public double progress() {
        return paced.progress();
    }

    @Override
    public long lag() {
        // Bytes that have been read and wait to be decoded count too, or the receiver would pass for quiet.
        return Math.max(drained ? 0 : 1, paced.lag());
    }

    @Override
    public Map<String, String> describePositions() {
        return paced.describePositions();
    }

    @Override
    public void close() throws IOException {
        paced.close();
    }
}
