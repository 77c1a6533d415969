package io.tracklight.connector.simulator;

import io.tracklight.data.Hash;
import java.time.Duration;

/**
 * The simulated objects.
 *
 * @param wraps whether x is a longitude
 */
record Fleet(int objects, long seed, Ground ground, boolean wraps, double metresPerSecond, Duration period) {
    /** A centimetre in degrees. */
    private static final double STEPS_IN_ONE = 1e7;

    void locate(int object, long report, double[] xy) {
        ground.locate(object, Hash.combine(seed, object), metresPerSecond * report * period.toMillis() / 1000, xy);
        if (wraps) {
            xy[0] -= 360 * Math.rint(xy[0] / 360);
        }
        xy[0] = (double) Math.round(xy[0] * STEPS_IN_ONE) / STEPS_IN_ONE;
        xy[1] = (double) Math.round(xy[1] * STEPS_IN_ONE) / STEPS_IN_ONE;
    }
}
