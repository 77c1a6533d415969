package io.tracklight.operators.crs;

import net.sf.geographiclib.Geodesic;
import net.sf.geographiclib.GeodesicMask;

/** Relates a stream's coordinates to metres on the WGS 84 ellipsoid. Safe for any thread. */
public final class Ground {
    private static final double EQUATOR_RADIUS = Geodesic.WGS84.EquatorialRadius();
    private static final double ECCENTRICITY_SQUARED = Geodesic.WGS84.Flattening() * (2 - Geodesic.WGS84.Flattening());

    /** At a pole a degree of longitude has no length, and nothing could be divided by it. */
    private static final double LEAST_COSINE = 1e-9;

    /** How far east and north, in metres, a step of 1 in x and a step of 1 in y lead near some position. */
    public record Scale(double eastByX, double eastByY, double northByX, double northByY) {
        public double east(double dx, double dy) {
            return eastByX * dx + eastByY * dy;
        }

        public double north(double dx, double dy) {
            return northByX * dx + northByY * dy;
        }

        /** The most that x changes in a metre. */
        public double xPerMetre() {
            return Math.sqrt(eastByY * eastByY + northByY * northByY) / area();
        }

        /** The most that y changes in a metre. */
        public double yPerMetre() {
            return Math.sqrt(eastByX * eastByX + northByX * northByX) / area();
        }

        private double area() {
            return Math.abs(eastByX * northByY - eastByY * northByX);
        }
    }

    private final boolean geographic;
    private final Reprojection toDegrees;
    private final Reprojection fromDegrees;
    private final double worldWidth;

    private Ground(Crs crs) {
        geographic = crs.isGeographic();
        // Distances in degrees hardly depend on the datum.
        Crs own = geographic ? Crs.WGS84 : crs;
        toDegrees = Reprojection.between(own, Crs.WGS84);
        fromDegrees = Reprojection.between(Crs.WGS84, own);
        worldWidth = geographic ? 360 : crs.isBuiltIn() ? 2 * Math.PI * EQUATOR_RADIUS : Double.POSITIVE_INFINITY;
    }

    /**
     * The ground under a CRS.
     *
     * @throws CrsException if it cannot be taken to WGS 84
     */
    public static Ground of(Crs crs) {
        return new Ground(crs);
    }

    public boolean isGeographic() {
        return geographic;
    }

    /** After how much of x the map repeats; infinite where it does not reach round the earth. */
    public double worldWidth() {
        return worldWidth;
    }

    /** Longitude and latitude; NaN where there are none. */
    public double[] toDegrees(double x, double y) {
        return toDegrees.moved(new double[] {x, y});
    }

    /** x and y; NaN where there are none. */
    public double[] fromDegrees(double longitude, double latitude) {
        return fromDegrees.moved(new double[] {longitude, latitude});
    }

    /** The length of the geodesic. */
    public double metres(double fromX, double fromY, double toX, double toY) {
        double[] from = toDegrees(fromX, fromY);
        double[] to = toDegrees(toX, toY);
        return Geodesic.WGS84.Inverse(from[1], from[0], to[1], to[0], GeodesicMask.DISTANCE).s12;
    }

    public Scale scaleAt(double x, double y) {
        if (geographic) {
            return scaleOfDegrees(y);
        }
        double[] here = toDegrees(x, y);
        double[] right = toDegrees(x + 1, y);
        double[] up = toDegrees(x, y + 1);
        Scale degrees = scaleOfDegrees(here[1]);
        return new Scale(
                degrees.eastByX * Math.IEEEremainder(right[0] - here[0], 360),
                degrees.eastByX * Math.IEEEremainder(up[0] - here[0], 360),
                degrees.northByY * (right[1] - here[1]),
                degrees.northByY * (up[1] - here[1]));
    }

    private static Scale scaleOfDegrees(double latitude) {
        double cosine = Math.max(Math.cos(Math.toRadians(latitude)), LEAST_COSINE);
        double squashed = 1 - ECCENTRICITY_SQUARED * (1 - cosine * cosine);
        double across = Math.toRadians(EQUATOR_RADIUS) / Math.sqrt(squashed);
        return new Scale(across * cosine, 0, 0, across * (1 - ECCENTRICITY_SQUARED) / squashed);
    }
}
