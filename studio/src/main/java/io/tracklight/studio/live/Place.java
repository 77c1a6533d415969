package io.tracklight.studio.live;

import io.tracklight.geo.GeoJsonGeometry;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryComponentFilter;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Point;

/**
 * A geometry with its bounds. Most are points, which need nothing else.
 *
 * @param shape null for a point; never changed
 */
public record Place(
        double minX,
        double minY,
        double maxX,
        double maxY,
        @Nullable Geometry shape) {
    private static final GeometryFactory FACTORY = new GeometryFactory();
    private static final int VERTEX_BYTES = 48;
    private static final int PART_BYTES = 256;

    /** Null for a geometry that is missing or empty. */
    static @Nullable Place of(@Nullable Geometry geometry) {
        if (geometry == null || geometry.isEmpty()) {
            return null;
        } else if (geometry instanceof Point point) {
            return point(point.getX(), point.getY());
        }
        Envelope box = geometry.getEnvelopeInternal();
        return new Place(box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY(), geometry);
    }

    static Place point(double x, double y) {
        return new Place(x, y, x, y, null);
    }

    public Geometry geometry() {
        return shape != null ? shape : FACTORY.createPoint(new Coordinate(minX, minY));
    }

    public double centreX() {
        return (minX + maxX) / 2;
    }

    public double centreY() {
        return (minY + maxY) / 2;
    }

    /** Whether the bounds touch the box. */
    boolean nears(Envelope box) {
        return minX <= box.getMaxX() && maxX >= box.getMinX() && minY <= box.getMaxY() && maxY >= box.getMinY();
    }

    boolean fitsDegrees() {
        return minX >= -180 && maxX <= 180 && minY >= -90 && maxY <= 90;
    }

    /** About how much memory it takes. */
    long weight() {
        long[] weight = {56};
        if (shape != null) {
            weight[0] += (long) VERTEX_BYTES * shape.getNumPoints();
            shape.apply((GeometryComponentFilter) part -> weight[0] += PART_BYTES);
        }
        return weight[0];
    }

    /** As GeoJSON. */
    public static void write(@Nullable Place place, JsonText out) {
        if (place == null) {
            out.raw("null");
        } else if (place.shape != null) {
            GeoJsonGeometry.write(place.shape, out.bytes());
        } else {
            out.raw("{\"type\":\"Point\",\"coordinates\":[");
            out.number(place.minX).raw(",").number(place.minY).raw("]}");
        }
    }
}
