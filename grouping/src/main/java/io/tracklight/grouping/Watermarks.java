package io.tracklight.grouping;

import io.tracklight.time.EventTimes;
import java.util.Arrays;

/**
 * How far event time has come on a task's channels: the least watermark of those that are not quiet, or the greatest
 * if all are. It never goes back.
 */
final class Watermarks {
    private final long[] reached;
    private final boolean[] quiet;
    private long watermark = EventTimes.NEVER;
    private boolean allQuiet;

    Watermarks(int channels) {
        reached = new long[channels];
        quiet = new boolean[channels];
        Arrays.fill(reached, EventTimes.NEVER);
    }

    /** Returns whether {@link #watermark()} or {@link #isQuiet()} has changed. */
    boolean update(int channel, long channelWatermark, boolean channelQuiet) {
        reached[channel] = Math.max(reached[channel], channelWatermark);
        quiet[channel] = channelQuiet;
        long leastActive = Long.MAX_VALUE;
        long greatest = EventTimes.NEVER;
        for (int each = 0; each < reached.length; each++) {
            leastActive = quiet[each] ? leastActive : Math.min(leastActive, reached[each]);
            greatest = Math.max(greatest, reached[each]);
        }
        long before = watermark;
        boolean quietBefore = allQuiet;
        allQuiet = leastActive == Long.MAX_VALUE;
        watermark = Math.max(watermark, allQuiet ? greatest : leastActive);
        return watermark != before || allQuiet != quietBefore;
    }

    long watermark() {
        return watermark;
    }

    boolean isQuiet() {
        return allQuiet;
    }
}
