package io.tracklight.time;

import io.tracklight.node.Internal;
import java.util.Arrays;
import java.util.List;

/**
 * How far event time has come on a task's channels: the least watermark of the clocks that are not quiet, or the
 * greatest if all are. It never goes back.
 *
 * <p>Channels that carry the same receivers' time share a clock, which is the least of them, quiet or not: one that is
 * behind has yet to pass on what the others have, and the records before it.
 */
@Internal
public final class Watermarks {
    private final List<int[]> clocks;
    private final long[] reached;
    private final boolean[] quiet;
    private long watermark = EventTimes.NEVER;
    private boolean allQuiet;

    /** Takes the channels of each clock. */
    public Watermarks(int channels, List<int[]> clocks) {
        this.clocks = clocks;
        reached = new long[channels];
        quiet = new boolean[channels];
        Arrays.fill(reached, EventTimes.NEVER);
    }

    /** Returns whether {@link #watermark()} or {@link #isQuiet()} has changed. */
    public boolean update(int channel, long channelWatermark, boolean channelQuiet) {
        reached[channel] = Math.max(reached[channel], channelWatermark);
        quiet[channel] = channelQuiet;
        long leastActive = Long.MAX_VALUE;
        long greatest = EventTimes.NEVER;
        for (int[] clock : clocks) {
            long least = Long.MAX_VALUE;
            boolean clockQuiet = true;
            for (int each : clock) {
                least = Math.min(least, reached[each]);
                clockQuiet &= quiet[each];
            }
            leastActive = clockQuiet ? leastActive : Math.min(leastActive, least);
            greatest = Math.max(greatest, least);
        }
        long before = watermark;
        boolean quietBefore = allQuiet;
        allQuiet = leastActive == Long.MAX_VALUE;
        watermark = Math.max(watermark, allQuiet ? greatest : leastActive);
        return watermark != before || allQuiet != quietBefore;
    }

    public long watermark() {
        return watermark;
    }

    public boolean isQuiet() {
        return allQuiet;
    }
}
