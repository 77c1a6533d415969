package io.tracklight.client;

import java.time.Instant;
import java.util.Optional;

/**
 * An object's entry into a fence, its exit, or the like.
 *
 * @param id the object's
 * @param status {@code ENTER}, {@code EXIT}, {@code DWELL} or {@code CROSS}
 * @param fence its name, else its ID
 */
public record FenceEvent(
        Instant time, String id, String status, String fence, Optional<LiveFeature.Position> position) {}
