package io.tracklight.operators.fence.source;

import io.tracklight.operators.crs.CrsException;
import io.tracklight.operators.crs.Ground;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import net.sf.geographiclib.Geodesic;
import net.sf.geographiclib.GeodesicData;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateArrays;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFilter;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.util.GeometryFixer;

/**
 * Draws circles and corridors as polygons, so that they are fences like any other. The outline holds all that is within
 * the radius on the ellipsoid, and nothing that is more than twice {@link #TOLERANCE} beyond it. A line runs straight in
 * the stream's CRS, as a polygon's edge does.
 */
final class Halo {
    /** In metres. */
    private static final double TOLERANCE = 0.1;

    /** Small enough for a circle to hold one pole at most. */
    static final double MAX_RADIUS = 5_000_000;

    private static final int FIRST_PIECES = 4;
    private static final int MOST_HALVINGS = 16;

    private final Ground ground;
    private final double reach;
    private final List<Coordinate> ring = new ArrayList<>();

    Halo(Ground ground, double radius) {
        this.ground = ground;
        this.reach = radius + TOLERANCE;
    }

    /**
     * Around the points and lines of a shape in the stream's CRS.
     *
     * @param shortWay whether a segment that spans more than 180° goes across the antimeridian
     * @throws CrsException if the outline leaves what the CRS covers
     */
    List<Geometry> around(Geometry shape, boolean shortWay) {
        List<Geometry> pieces = new ArrayList<>();
        shape.apply((GeometryFilter) part -> {
            if (part instanceof Point || part instanceof LineString) {
                Coordinate[] points = CoordinateArrays.removeRepeatedPoints(part.getCoordinates());
                if (points.length == 1) {
                    pieces.add(circle(points[0]));
                }
                for (int i = 1; i < points.length; i++) {
                    pieces.add(capsule(points[i - 1], shortWay ? beside(points[i - 1], points[i]) : points[i]));
                }
            }
        });
        return pieces;
    }

    private Geometry circle(Coordinate centre) {
        trace(share -> offset(centre, 360 * share));
        return close();
    }

    private Geometry capsule(Coordinate from, Coordinate to) {
        LineSegment segment = new LineSegment(from, to);
        double first = heading(segment, 0);
        double last = heading(segment, 1);
        trace(share -> offset(segment.pointAlong(share), heading(segment, share) - 90));
        trace(share -> offset(to, last - 90 + 180 * share));
        trace(share -> offset(segment.pointAlong(1 - share), heading(segment, 1 - share) + 90));
        trace(share -> offset(from, first + 90 + 180 * share));
        return close();
    }

    private double heading(LineSegment segment, double share) {
        Coordinate at = segment.pointAlong(share);
        Ground.Scale scale = ground.scaleAt(at.x, at.y);
        double dx = segment.p1.x - segment.p0.x;
        double dy = segment.p1.y - segment.p0.y;
        return Math.toDegrees(Math.atan2(scale.east(dx, dy), scale.north(dx, dy)));
    }

    private Coordinate offset(Coordinate from, double azimuth) {
        double[] start = ground.toDegrees(from.x, from.y);
        GeodesicData end = Geodesic.WGS84.Direct(start[1], start[0], azimuth, reach);
        double[] xy = ground.fromDegrees(end.lon2, end.lat2);
        if (!Double.isFinite(xy[0] + xy[1])) {
            throw new CrsException("its radius reaches beyond what the projection covers");
        }
        return new Coordinate(xy[0], xy[1]);
    }

    /** Adds a curve that is given for shares from 0 to 1, and starts where the last one ended. */
    private void trace(DoubleFunction<Coordinate> curve) {
        if (ring.isEmpty()) {
            ring.add(curve.apply(0));
        }
        for (double piece = 0; piece < FIRST_PIECES; piece++) {
            double to = (piece + 1) / FIRST_PIECES;
            follow(curve, piece / FIRST_PIECES, to, curve.apply(to), MOST_HALVINGS);
        }
    }

    /** Halves a chord until it keeps close to the curve. */
    private void follow(DoubleFunction<Coordinate> curve, double from, double to, Coordinate end, int halvings) {
        Coordinate start = ring.get(ring.size() - 1);
        Coordinate next = beside(start, end);
        double half = (from + to) / 2;
        Coordinate middle = beside(start, curve.apply(half));
        Ground.Scale scale = ground.scaleAt(middle.x, middle.y);
        double dx = (start.x + next.x) / 2 - middle.x;
        double dy = (start.y + next.y) / 2 - middle.y;
        if (halvings > 0 && Math.hypot(scale.east(dx, dy), scale.north(dx, dy)) > 0.9 * TOLERANCE) {
            follow(curve, from, half, middle, halvings - 1);
            follow(curve, half, to, end, halvings - 1);
        } else {
            ring.add(next);
        }
    }

    /** The point, on the copy of the map where it is nearest to the other. */
    private Coordinate beside(Coordinate other, Coordinate point) {
        double width = ground.worldWidth();
        return Math.abs(point.x - other.x) > width / 2
                ? new Coordinate(point.x - width * Math.rint((point.x - other.x) / width), point.y)
                : point;
    }

    private Geometry close() {
        Coordinate first = ring.get(0);
        Coordinate last = ring.get(ring.size() - 1);
        if (Math.abs(last.x - first.x) > ground.worldWidth() / 2) {
            // It has gone round the earth, so it encloses the nearer pole.
            double latitudes = ring.stream().mapToDouble(point -> point.y).sum();
            double pole = ground.fromDegrees(0, Math.copySign(90, latitudes))[1];
            ring.add(new Coordinate(last.x, pole));
            ring.add(new Coordinate(first.x, pole));
            ring.add(first);
        } else {
            ring.set(ring.size() - 1, first);
        }
        Geometry polygon = Rings.FACTORY.createPolygon(ring.toArray(new Coordinate[0]));
        ring.clear();
        return Antimeridian.wrap(polygon.isValid() ? polygon : GeometryFixer.fix(polygon), ground.worldWidth());
    }
}
