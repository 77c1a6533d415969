package io.tracklight.benchmarks.harness;

import java.util.Locale;
import java.util.stream.DoubleStream;

/** A figure over the rounds. */
public record Spread(double least, double median, double most) {
    public static Spread of(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        int count = sorted.length;
        return new Spread(sorted[0], (sorted[(count - 1) / 2] + sorted[count / 2]) / 2, sorted[count - 1]);
    }

    public String text(String format) {
        return String.format(Locale.ROOT, format + " (" + format + " to " + format + ")", median, least, most);
    }
}
