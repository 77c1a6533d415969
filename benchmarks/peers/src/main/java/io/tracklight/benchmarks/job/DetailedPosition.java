package io.tracklight.benchmarks.job;

import org.jspecify.annotations.Nullable;

/** A position with further columns. It is a class apart, so that plain positions do not pay for them. */
public final class DetailedPosition extends Position {
    public static final String NOTE = "note";

    public double[] readings = {};
    public @Nullable String note;

    public static String readingName(int index) {
        return "r" + index;
    }
}
