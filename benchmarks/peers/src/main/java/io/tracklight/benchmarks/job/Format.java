package io.tracklight.benchmarks.job;

/** How a record is written on a line. */
public enum Format {
    CSV,
    JSON,
    GEOJSON
}
