package io.tracklight.studio.live;

import java.util.Arrays;

/** Counts per second, over the last few whole seconds. Not thread-safe. */
final class Pace {
    private static final int SECONDS = 5;

    private final long[] counts = new long[SECONDS + 1];
    private long second;
    private long first = Long.MAX_VALUE;

    void count(long millis) {
        counts[advance(millis)]++;
        first = Math.min(first, second);
    }

    double perSecond(long millis) {
        int present = advance(millis);
        return second <= first
                ? counts[present]
                : (double) (Arrays.stream(counts).sum() - counts[present]) / Math.min(SECONDS, second - first);
    }

    private int advance(long millis) {
        long now = millis / 1000;
        for (long passed = Math.max(second + 1, now - SECONDS); passed <= now; passed++) {
            counts[Math.floorMod(passed, counts.length)] = 0;
        }
        second = now;
        return Math.floorMod(now, counts.length);
    }
}
