package io.tracklight.node;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/**
 * What a node with fences tells the nodes after it, so that they can show the fences and their events.
 *
 * @param epsg the CRS of the outlines
 * @param outlines the fences now in force in this worker, as the same list until they change; for any thread
 * @param events null for a node that writes none
 */
public record Fencing(
        int epsg,
        Supplier<List<? extends Outline>> outlines,
        @Nullable Events events) {
    /** One fence. */
    public interface Outline {
        String id();

        @Nullable
        String name();

        Geometry shape();
    }

    /**
     * The names of the fields that tell of an event; an empty one is not written.
     *
     * @param statuses for each word of the status field that marks an event, its usual name, such as {@code ENTER}
     */
    public record Events(
            String statusField, String fenceIdField, String fenceNameField, Map<String, String> statuses) {}
}
