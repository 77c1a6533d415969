package io.tracklight.operators.fence.source;

import static io.tracklight.operators.fence.source.Rings.FACTORY;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.util.AffineTransformation;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.geom.util.LinearComponentExtracter;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

/** The two readings of an edge that spans more than 180° of longitude, and the cutting of polygons at ±180°. */
enum Antimeridian {
    SHORT,
    PLANAR;

    /** Real files miss ±180° and ±90° by up to this many degrees. */
    static final double TOLERANCE = 0.001;

    /** A centimetre, in degrees. Less than this past ±180° is not worth a cut. */
    private static final double ROUNDING = 1e-7;

    /** The first edge that has two readings. */
    static Optional<LineSegment> longEdge(Geometry shape) {
        if (shape.getEnvelopeInternal().getWidth() > 180) {
            for (Object line : LinearComponentExtracter.getLines(shape)) {
                Coordinate[] points = ((LineString) line).getCoordinates();
                for (int i = 1; i < points.length; i++) {
                    if (isLong(points[i - 1].x, points[i].x)) {
                        return Optional.of(new LineSegment(points[i - 1], points[i]));
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** An edge from one side of the map to the other, as along a pole, is meant as it is drawn. */
    private static boolean isLong(double from, double to) {
        return Math.abs(to - from) > 180 && !(isOnMeridian(from) && isOnMeridian(to));
    }

    private static boolean isOnMeridian(double longitude) {
        return Math.abs(Math.abs(longitude) - 180) <= TOLERANCE;
    }

    /** Redraws long edges the short way, so that longitudes run on past ±180°, with each hole beside its shell. */
    static Geometry unwrap(Geometry shape) {
        List<Polygon> parts = new ArrayList<>();
        for (int part = 0; part < shape.getNumGeometries(); part++) {
            List<LinearRing> rings = new ArrayList<>();
            for (LinearRing ring : rings((Polygon) shape.getGeometryN(part))) {
                LinearRing unwrapped = unwrap(ring.getCoordinates());
                if (!rings.isEmpty()) {
                    double apart = middle(rings.get(0)) - middle(unwrapped);
                    unwrapped = (LinearRing) shifted(unwrapped, 360 * Math.rint(apart / 360));
                }
                rings.add(unwrapped);
            }
            parts.add(Rings.polygon(rings));
        }
        return FACTORY.buildGeometry(parts);
    }

    private static LinearRing unwrap(Coordinate[] points) {
        List<Coordinate> ring = new ArrayList<>();
        double offset = 0;
        double latitudes = 0;
        for (int i = 0; i < points.length; i++) {
            if (i > 0 && isLong(points[i - 1].x, points[i].x)) {
                offset -= Math.copySign(360, points[i].x - points[i - 1].x);
            }
            ring.add(new Coordinate(points[i].x + offset, points[i].y));
            latitudes += points[i].y;
        }
        if (offset != 0) {
            // The ring goes round the earth, so it encloses the nearer pole.
            double pole = Math.copySign(90, latitudes);
            ring.add(new Coordinate(points[0].x + offset, pole));
            ring.add(new Coordinate(points[0].x, pole));
            ring.add(points[0].copy());
        }
        return FACTORY.createLinearRing(ring.toArray(new Coordinate[0]));
    }

    /** Moves what lies past ±180° to the other side of the map, where positions can reach it. */
    static Geometry wrap(Geometry valid) {
        return reaches(valid, 180 + ROUNDING) ? wrap(valid, 360) : valid;
    }

    /** The same on a map of that width, in any unit. */
    static Geometry wrap(Geometry valid, double width) {
        if (!reaches(valid, width / 2)) {
            return valid;
        }
        Envelope box = valid.getEnvelopeInternal();
        List<Geometry> pieces = new ArrayList<>();
        for (long turn = Math.round(box.getMinX() / width); turn <= Math.round(box.getMaxX() / width); turn++) {
            Geometry map = FACTORY.toGeometry(
                    new Envelope((turn - 0.5) * width, (turn + 0.5) * width, box.getMinY() - 1, box.getMaxY() + 1));
            Geometry piece = Layer.polygonsOf(OverlayNGRobust.overlay(valid, map, OverlayNG.INTERSECTION));
            pieces.add(GeometryFixer.fix(shifted(piece, -width * turn)));
        }
        return Layer.polygonsOf(OverlayNGRobust.union(pieces));
    }

    private static boolean reaches(Geometry shape, double limit) {
        Envelope box = shape.getEnvelopeInternal();
        return !box.isNull() && (box.getMinX() < -limit || box.getMaxX() > limit);
    }

    private static Geometry shifted(Geometry geometry, double degrees) {
        return AffineTransformation.translationInstance(degrees, 0).transform(geometry);
    }

    private static double middle(LinearRing ring) {
        Envelope box = ring.getEnvelopeInternal();
        return (box.getMinX() + box.getMaxX()) / 2;
    }

    private static List<LinearRing> rings(Polygon polygon) {
        List<LinearRing> rings = new ArrayList<>(List.of(polygon.getExteriorRing()));
        for (int i = 0; i < polygon.getNumInteriorRing(); i++) {
            rings.add(polygon.getInteriorRingN(i));
        }
        return rings;
    }
}
