package io.tracklight.benchmarks.job;

import org.jspecify.annotations.Nullable;

/** A position with what the geofence adds to it. A POJO, like {@link Position}. */
public final class FenceEvent {
    public Position position = new Position();
    public boolean within;
    public String status = "";
    public @Nullable String fenceId;
    public @Nullable String fenceName;
}
