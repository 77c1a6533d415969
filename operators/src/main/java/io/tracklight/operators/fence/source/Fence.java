package io.tracklight.operators.fence.source;

import io.tracklight.node.Fencing;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/**
 * One fence.
 *
 * @param shape a valid, non-empty polygon or multipolygon in the stream's CRS
 * @param attributes only those that the node asked for, under the names it used, as String, Long, Double or Boolean; a
 *     null one is left out
 */
public record Fence(String id, @Nullable String name, Geometry shape, Map<String, Object> attributes)
        implements Fencing.Outline {
    /** An attribute's value as text. A whole number has no fraction, and no number an exponent. */
    public static String text(Object value) {
        return value instanceof Double number && Double.isFinite(number)
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : value.toString();
    }
}
