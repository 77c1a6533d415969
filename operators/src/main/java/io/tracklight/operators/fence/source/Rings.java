package io.tracklight.operators.fence.source;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.Area;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.index.strtree.STRtree;

/** Makes rings from coordinates, and polygons from rings that are not marked as shell or hole. */
final class Rings {
    static final GeometryFactory FACTORY = new GeometryFactory();

    private Rings() {}

    /** Reads a count of items that follow, each of at least that many bytes, so that damage cannot claim memory. */
    static int count(ByteBuffer bytes, int itemSize) throws FenceFileException {
        return checked(bytes.getInt(), bytes, itemSize);
    }

    private static int checked(int count, ByteBuffer bytes, int itemSize) throws FenceFileException {
        if (count < 0 || count > bytes.remaining() / itemSize) {
            throw FenceFileException.damaged("a shape claims " + count + " items, which it has no room for");
        }
        return count;
    }

    static LinearRing read(ByteBuffer bytes, int points, int dimensions) throws FenceFileException {
        return close(points(bytes, points, dimensions));
    }

    /** A point or a line. */
    static Geometry path(Coordinate[] points) {
        return points.length == 1 ? FACTORY.createPoint(points[0]) : FACTORY.createLineString(points);
    }

    /** Reads points of that many doubles each, of which x and y come first. */
    static Coordinate[] points(ByteBuffer bytes, int points, int dimensions) throws FenceFileException {
        Coordinate[] ring = new Coordinate[checked(points, bytes, dimensions * Double.BYTES)];
        for (int i = 0; i < ring.length; i++) {
            ring[i] = new Coordinate(bytes.getDouble(), bytes.getDouble());
            bytes.position(bytes.position() + (dimensions - 2) * Double.BYTES);
        }
        return ring;
    }

    /** One that is too short is padded, so that the repair reports it. */
    static LinearRing close(Coordinate[] points) throws FenceFileException {
        if (points.length > 0 && !points[0].isValid()) {
            throw FenceFileException.damaged("a coordinate is not a number");
        }
        Coordinate[] ring = points;
        while (ring.length > 0 && (ring.length < 4 || !ring[0].equals2D(ring[ring.length - 1]))) {
            ring = Arrays.copyOf(ring, ring.length + 1);
            ring[ring.length - 1] = ring[0].copy();
        }
        return FACTORY.createLinearRing(ring);
    }

    /** The first ring is the shell. */
    static Polygon polygon(List<LinearRing> rings) {
        if (rings.isEmpty() || rings.get(0).isEmpty()) {
            return FACTORY.createPolygon();
        }
        return FACTORY.createPolygon(
                rings.get(0), rings.subList(1, rings.size()).toArray(new LinearRing[0]));
    }

    /** A ring inside an odd number of others is a hole. Winding is ignored, since writers do not keep to it. */
    static Geometry nest(List<LinearRing> rings) {
        if (rings.size() < 2) {
            return polygon(rings);
        }
        List<Nested> largestFirst = new ArrayList<>();
        STRtree index = new STRtree();
        for (LinearRing ring : rings) {
            if (!ring.isEmpty()) {
                Nested nested = new Nested(ring);
                largestFirst.add(nested);
                index.insert(ring.getEnvelopeInternal(), nested);
            }
        }
        largestFirst.sort(Comparator.comparingDouble(nested -> -nested.area));
        List<List<LinearRing>> polygons = new ArrayList<>();
        for (Nested inner : largestFirst) {
            Nested parent = parent(inner, index);
            if (parent == null || parent.polygon.isEmpty()) {
                inner.polygon.add(inner.ring);
                polygons.add(inner.polygon);
            } else {
                parent.polygon.add(inner.ring);
            }
        }
        return FACTORY.buildGeometry(polygons.stream().map(Rings::polygon).toList());
    }

    /** The smallest ring around this one. */
    private static @Nullable Nested parent(Nested inner, STRtree index) {
        Nested parent = null;
        for (Object item : index.query(inner.ring.getEnvelopeInternal())) {
            Nested outer = (Nested) item;
            if (outer.area > inner.area && (parent == null || outer.area < parent.area) && outer.encloses(inner.ring)) {
                parent = outer;
            }
        }
        return parent;
    }

    private static final class Nested {
        final LinearRing ring;
        final double area;
        /** The ring and its holes; empty if it is a hole itself. */
        final List<LinearRing> polygon = new ArrayList<>();

        private @Nullable IndexedPointInAreaLocator locator;

        Nested(LinearRing ring) {
            this.ring = ring;
            this.area = Area.ofRing(ring.getCoordinateSequence());
        }

        /** By most of the vertices, since a hole may touch its shell or, badly drawn, stick out of it. */
        boolean encloses(LinearRing inner) {
            if (!ring.getEnvelopeInternal().covers(inner.getEnvelopeInternal())) {
                return false;
            }
            if (locator == null) {
                locator = new IndexedPointInAreaLocator(ring);
            }
            int balance = 0;
            for (Coordinate vertex : inner.getCoordinates()) {
                int location = locator.locate(vertex);
                balance += location == Location.INTERIOR ? 1 : location == Location.EXTERIOR ? -1 : 0;
            }
            return balance > 0;
        }
    }
}
