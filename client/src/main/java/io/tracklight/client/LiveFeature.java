package io.tracklight.client;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One state of one object.
 *
 * @param time its event time, else when it reached the studio
 * @param properties as String, Long, Double, Boolean, List, Map or null; BigInteger beyond 64 bits
 * @param geometry a GeoJSON geometry in WGS 84; null if it has none
 * @param point where it is, if its geometry is a point
 */
public record LiveFeature(
        String id,
        Instant time,
        Map<String, @Nullable Object> properties,
        @Nullable String geometry,
        Optional<Position> point) {
    /** In degrees. */
    public record Position(double longitude, double latitude) {}
}
