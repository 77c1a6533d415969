package io.tracklight.operators.crs;

import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.CoordinateSequenceFilter;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/** Takes positions from one CRS to another. */
public final class Reprojection {
    private static final double RADIUS = 6378137;
    /** Mercator puts the poles at infinity; this is a tenth of a metre from them. */
    private static final double LAST_LATITUDE = 89.999999;

    private static final double GOOD_SHIFT_METRES = 5;

    private static final Reprojection NONE = new Reprojection(xy -> {}, 0);

    /** Replaces x and y, with NaN where the position has no counterpart. */
    interface Step {
        void move(double[] xy);
    }

    private final Step step;
    private final double accuracy;

    Reprojection(Step step, double accuracy) {
        this.step = step;
        this.accuracy = accuracy;
    }

    /**
     * The best way at hand between two systems.
     *
     * @param area where the positions lie, in the first CRS: the best datum shift depends on it
     * @throws CrsException if a CRS is unknown, or no shift between their datums is known
     */
    public static Reprojection between(Crs from, Crs to, Envelope area) {
        if (from.hasSameCode(to)) {
            return NONE;
        } else if (from.isBuiltIn() && to.isBuiltIn()) {
            return new Reprojection(to.isGeographic() ? Reprojection::fromMercator : Reprojection::toMercator, 0);
        }
        return EpsgRegistry.reprojection(from, to, area);
    }

    /** The datum shift's error in metres; infinite where it was not made for this area or states none. */
    public double accuracy() {
        return accuracy;
    }

    /** Whether the datum shift is poor enough to warn of. */
    public boolean isRough() {
        return accuracy > GOOD_SHIFT_METRES;
    }

    /**
     * Moves every vertex, in place.
     *
     * @throws CrsException if a vertex has no place in the second CRS
     */
    public void apply(Geometry geometry) {
        if (this == NONE) {
            return;
        }
        double[] xy = new double[2];
        geometry.apply(new CoordinateSequenceFilter() {
            @Override
            public void filter(CoordinateSequence vertices, int i) {
                xy[0] = vertices.getX(i);
                xy[1] = vertices.getY(i);
                step.move(xy);
                if (!Double.isFinite(xy[0]) || !Double.isFinite(xy[1])) {
                    throw new CrsException("(" + vertices.getX(i) + ", " + vertices.getY(i)
                            + ") is beyond what the projection covers");
                }
                vertices.setOrdinate(i, CoordinateSequence.X, xy[0]);
                vertices.setOrdinate(i, CoordinateSequence.Y, xy[1]);
            }

            @Override
            public boolean isDone() {
                return false;
            }

            @Override
            public boolean isGeometryChanged() {
                return true;
            }
        });
    }

    /**
     * The best way for a stream, whose positions may lie anywhere that the two systems are meant for.
     *
     * @throws CrsException as {@link #between(Crs, Crs, Envelope)} does
     */
    public static Reprojection between(Crs from, Crs to) {
        if (from.hasSameCode(to) || (from.isBuiltIn() && to.isBuiltIn())) {
            return between(from, to, new Envelope());
        } else if (to.isBuiltIn()) {
            return between(from, to, EpsgRegistry.areaOfUse(from));
        }
        return between(from, to, EpsgRegistry.areaOfUse(to, from));
    }

    /** Moves one position, in place. A coordinate is not finite where it has no counterpart. */
    public void move(double[] xy) {
        step.move(xy);
    }

    /** One position; NaN where it has no counterpart. */
    double[] moved(double[] xy) {
        double[] moved = xy.clone();
        step.move(moved);
        return moved;
    }

    private static void fromMercator(double[] xy) {
        xy[0] = Math.toDegrees(xy[0] / RADIUS);
        xy[1] = Math.toDegrees(Math.atan(Math.sinh(xy[1] / RADIUS)));
    }

    private static void toMercator(double[] xy) {
        double tangent = Math.tan(Math.toRadians(Math.min(Math.abs(xy[1]), LAST_LATITUDE)));
        xy[0] = RADIUS * Math.toRadians(xy[0]);
        xy[1] = Math.copySign(RADIUS * Math.log(tangent + Math.hypot(tangent, 1)), xy[1]);
    }
}
