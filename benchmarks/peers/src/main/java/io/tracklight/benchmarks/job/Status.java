package io.tracklight.benchmarks.job;

/** How a position stands to a fence. */
public enum Status {
    ENTER,
    INSIDE,
    EXIT,
    OUTSIDE
}
