package io.tracklight.benchmarks.job;

import java.util.Arrays;

/** The records that one position gives: its EXITs, then ENTER or INSIDE for each fence that it is in, else OUTSIDE. */
public final class Transitions {
    public static final int NO_FENCE = -1;

    /** Takes the records in order. */
    public interface Listener {
        void accept(Status status, int fence);
    }

    private Transitions() {}

    /** Both arrays hold fence numbers in ascending order. */
    public static void report(int[] before, int[] now, boolean changesOnly, Listener listener) {
        for (int fence : before) {
            if (Arrays.binarySearch(now, fence) < 0) {
                listener.accept(Status.EXIT, fence);
            }
        }
        for (int fence : now) {
            if (Arrays.binarySearch(before, fence) < 0) {
                listener.accept(Status.ENTER, fence);
            } else if (!changesOnly) {
                listener.accept(Status.INSIDE, fence);
            }
        }
        if (before.length == 0 && now.length == 0 && !changesOnly) {
            listener.accept(Status.OUTSIDE, NO_FENCE);
        }
    }
}
