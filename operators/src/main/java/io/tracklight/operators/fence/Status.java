package io.tracklight.operators.fence;

/** What a position means for an object and a fence. The names are part of event IDs. */
enum Status {
    ENTER,
    INSIDE,
    EXIT,
    OUTSIDE,
    DWELL,
    CROSS
}
