package io.tracklight.studio.history;

import java.time.Duration;

/**
 * How much history is kept. With either at zero, none is.
 *
 * @param age counted from a record's arrival
 * @param bytes of the file
 */
public record Retention(Duration age, long bytes) {
    public static final Retention USUAL = new Retention(Duration.ofDays(7), 1L << 30);

    boolean keepsAny() {
        return bytes > 0 && !age.isZero();
    }
}
