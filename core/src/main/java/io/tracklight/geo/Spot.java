package io.tracklight.geo;

import net.sf.geographiclib.Geodesic;
import net.sf.geographiclib.GeodesicData;
import net.sf.geographiclib.GeodesicMask;

/**
 * A point on the WGS 84 ellipsoid, in metres from the earth's centre. The straight line to another is never longer than
 * the way over the ground and costs next to nothing, and neither the antimeridian nor the poles are special. It can be
 * moved, so that a loop needs no object for each record.
 */
public final class Spot {
    private static final double RADIUS = 6378137;
    private static final double FLATTENING = 1 / 298.257223563;
    /** The square of the polar radius over the equatorial. */
    private static final double SQUASH = (1 - FLATTENING) * (1 - FLATTENING);
    /** Up to here a geodesic is an arc of a circle, to within a hundredth of a millimetre. */
    private static final double LONGEST_ARC = 200_000;

    private double x;
    private double y;
    private double z;

    /** Takes degrees. */
    public Spot moveTo(double longitude, double latitude) {
        double sine = Math.sin(Math.toRadians(latitude));
        double normal = RADIUS / Math.sqrt(1 - (1 - SQUASH) * sine * sine);
        double fromAxis = normal * Math.cos(Math.toRadians(latitude));
        double turn = Math.toRadians(longitude == -180 ? 180 : longitude);
        return set(fromAxis * Math.cos(turn), fromAxis * Math.sin(turn), normal * SQUASH * sine);
    }

    /** Takes what {@link #x()}, {@link #y()} and {@link #z()} gave. */
    public Spot set(double newX, double newY, double newZ) {
        x = newX;
        y = newY;
        z = newZ;
        return this;
    }

    public double x() {
        return x;
    }

    public double y() {
        return y;
    }

    public double z() {
        return z;
    }

    /** The square of the straight line through the earth. */
    public double chordSquared(Spot to) {
        double dx = to.x - x;
        double dy = to.y - y;
        double dz = to.z - z;
        return dx * dx + dy * dy + dz * dz;
    }

    /** The length of the geodesic. */
    public double metresTo(Spot to) {
        double chordSquared = chordSquared(to);
        if (chordSquared > LONGEST_ARC * LONGEST_ARC) {
            return inverse(to, GeodesicMask.DISTANCE).s12;
        } else if (chordSquared == 0) {
            return 0;
        }
        // The chord's sag below the surface, along the normal at its middle, gives the sine of half the arc.
        double dz = to.z - z;
        double midX = (x + to.x) / 2;
        double midY = (y + to.y) / 2;
        double midZ = (z + to.z) / 2 / SQUASH;
        double stretched = chordSquared + dz * dz * (1 / SQUASH - 1);
        double tangentSquared = stretched * stretched / (4 * chordSquared * (midX * midX + midY * midY + midZ * midZ));
        double sineSquared = tangentSquared / (1 + tangentSquared);
        return Math.sqrt(chordSquared) * (1 + sineSquared * (1.0 / 6 + sineSquared * 3 / 40));
    }

    /** The direction in which the geodesic sets out: degrees clockwise from north, below 360. NaN if it has no length. */
    public double bearingTo(Spot to) {
        double chordSquared = chordSquared(to);
        if (chordSquared == 0) {
            return Double.NaN;
        }
        double degrees;
        if (chordSquared > LONGEST_ARC * LONGEST_ARC) {
            degrees = inverse(to, GeodesicMask.AZIMUTH).azi1;
        } else {
            double dx = to.x - x;
            double dy = to.y - y;
            double fromAxisSquared = x * x + y * y;
            double up = z / SQUASH;
            double east = (x * dy - y * dx) * Math.sqrt(fromAxisSquared + up * up);
            double north = fromAxisSquared * (to.z - z) - up * (x * dx + y * dy);
            degrees = Math.toDegrees(Math.atan2(east, north));
        }
        // Rounding can leave due north a hair to the west.
        return degrees < -1e-7 ? degrees + 360 : Math.max(degrees, 0);
    }

    private GeodesicData inverse(Spot to, int wanted) {
        return Geodesic.WGS84.Inverse(latitude(), longitude(), to.latitude(), to.longitude(), wanted);
    }

    private double latitude() {
        return Math.toDegrees(Math.atan2(z, SQUASH * Math.sqrt(x * x + y * y)));
    }

    private double longitude() {
        return Math.toDegrees(Math.atan2(y, x));
    }
}
