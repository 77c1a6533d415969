package io.tracklight.benchmarks.job;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes a record as one line. For one thread. */
public interface EventWriter {
    /** The event is null in a job with no geofence. */
    void write(Position position, @Nullable FenceEvent event) throws IOException;

    default void write(WindowSummary summary) {
        throw new UnsupportedOperationException("windows are written as CSV");
    }

    static EventWriter of(Format format, LineBuffer out) throws IOException {
        return switch (format) {
            case CSV -> new CsvEventWriter(out);
            case GEOJSON -> new GeoJsonEventWriter(out);
            case JSON -> throw new IllegalArgumentException("no workload writes plain JSON");
        };
    }
}
