package io.tracklight.operators.fence;

import io.tracklight.time.EventTimes;

/** What a task can know of an object beside its fences. Each costs memory, so only those that the options need are kept. */
enum Remembered {
    /** The time of its latest position. */
    LATEST(EventTimes.NEVER),
    /** How far time had come when it was last heard of. */
    HEARD(EventTimes.NEVER),
    // Its last position and that one's accuracy, as the bits of doubles.
    X(Double.doubleToRawLongBits(Double.NaN)),
    Y(Double.doubleToRawLongBits(Double.NaN)),
    ACCURACY(0),
    /** The edition of the fences that its last position met. */
    EDITION(0);

    /** What stands for no value. The order of the constants is part of the stored form. */
    final long unknown;

    Remembered(long unknown) {
        this.unknown = unknown;
    }
}
