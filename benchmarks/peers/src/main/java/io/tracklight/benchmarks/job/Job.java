package io.tracklight.benchmarks.job;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run's work, as the harness hands it to a contender.
 *
 * @param input a file or an {@link Address}, as is the output
 * @param extraColumns columns after the six: numeric readings, and then a note
 * @param extraPairs filter and mapper pairs after the first; pair {@code n}, from 1, keeps {@code heading != n} and
 *     sets {@code kmh} to {@code kmh * 0.5 + n}
 * @param fences a GeoJSON file, or null for a job with no geofence
 * @param changesOnly whether only ENTER and EXIT are written
 * @param windowed whether each object's records are summed up by the minute, in place of the geofence
 * @param scratch an empty folder for checkpoints
 */
public record Job(
        String input,
        Format inputFormat,
        int extraPairs,
        @Nullable String fences,
        boolean changesOnly,
        String output,
        Format outputFormat,
        String scratch,
        int parallelism,
        boolean windowed,
        int extraColumns)
        implements Serializable {
    public static final String NAME = "benchmark";
    public static final int CHECKPOINT_MILLIS = 10_000;
    public static final int WINDOW_MILLIS = 60_000;

    /** The inverse of {@link #toArguments}. */
    public static Job fromArguments(String[] arguments) {
        return new Job(
                arguments[0],
                Format.valueOf(arguments[1]),
                Integer.parseInt(arguments[2]),
                arguments[3].isEmpty() ? null : arguments[3],
                Boolean.parseBoolean(arguments[4]),
                arguments[5],
                Format.valueOf(arguments[6]),
                arguments[7],
                Integer.parseInt(arguments[8]),
                Boolean.parseBoolean(arguments[9]),
                Integer.parseInt(arguments[10]));
    }

    public List<String> toArguments() {
        return List.of(
                input,
                inputFormat.name(),
                Integer.toString(extraPairs),
                fences == null ? "" : fences,
                Boolean.toString(changesOnly),
                output,
                outputFormat.name(),
                scratch,
                Integer.toString(parallelism),
                Boolean.toString(windowed),
                Integer.toString(extraColumns));
    }
}
