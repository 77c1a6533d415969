package io.tracklight.operators.fence;

import io.tracklight.time.EventTimes;

/** An object's standing with one fence. One instance serves each in turn, so that none is made for a record. */
final class Stay {
    /** The object counts as inside. */
    static final int INSIDE = 1;

    /** Its positions show the opposite, but have not done so for long enough. */
    static final int CHANGING = 2;

    static final int DWELLED = 4;

    // What that change began with.
    static final int AT_FIRST_SIGHTING = 8;
    static final int AFTER_FENCE_CHANGE = 16;

    /** How many numbers a stay takes in a list, if it has times. Without, it is its fence alone. */
    static final int TIMED_WIDTH = 6;

    /** Its number in the catalog. */
    int fence;

    /** With none, there is nothing to remember. */
    int flags;

    /** The time of the stay's first position. */
    long since;

    /** The time of the first position that showed the change. */
    long changingSince;

    void open(int number, int firstFlags) {
        fence = number;
        flags = firstFlags;
        since = EventTimes.NEVER;
        changingSince = EventTimes.NEVER;
    }

    boolean is(int flag) {
        return (flags & flag) != 0;
    }

    /** The microseconds from one time to a later; {@link EventTimes#NEVER}, which is less than any, if one is unknown. */
    static long between(long from, long to) {
        return from == EventTimes.NEVER || to == EventTimes.NEVER ? EventTimes.NEVER : Math.max(0, to - from);
    }
}
