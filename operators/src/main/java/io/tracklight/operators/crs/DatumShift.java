package io.tracklight.operators.crs;

import org.apache.sis.metadata.iso.extent.Extents;
import org.apache.sis.referencing.CRS;
import org.apache.sis.referencing.CommonCRS;
import org.apache.sis.referencing.operation.transform.MathTransforms;
import org.jspecify.annotations.Nullable;
import org.opengis.metadata.extent.GeographicBoundingBox;
import org.opengis.referencing.crs.GeographicCRS;
import org.opengis.referencing.operation.CoordinateOperation;
import org.opengis.referencing.operation.MathTransform;
import org.opengis.referencing.operation.TransformException;
import org.opengis.util.FactoryException;

/**
 * The step from longitude and latitude on one datum to those on another.
 *
 * @param accuracy in metres; infinite where unknown
 */
record DatumShift(MathTransform transform, double accuracy) {
    /** What SIS states when it knows no shift and only swaps the ellipsoid. */
    private static final double NO_SHIFT_KNOWN = 3000;
    /** About a millimetre, in degrees. */
    private static final double NEGLIGIBLE = 1e-8;

    static DatumShift between(GeographicCRS from, GeographicCRS to, GeographicBoundingBox area)
            throws FactoryException, TransformException {
        DatumShift direct = direct(from, to, area);
        if (direct != null) {
            return direct;
        }
        DatumShift first = toWgs84(from, area);
        DatumShift second = toWgs84(to, area);
        return new DatumShift(
                MathTransforms.concatenate(first.transform, second.transform.inverse()),
                first.accuracy + second.accuracy);
    }

    private static DatumShift toWgs84(GeographicCRS crs, GeographicBoundingBox area)
            throws FactoryException, TransformException {
        if (Datums.isChina2000(crs)) {
            return new DatumShift(MathTransforms.identity(2), 1);
        }
        DatumShift shift = direct(crs, CommonCRS.WGS84.normalizedGeographic(), area);
        if (shift == null) {
            throw new CrsException("no shift is known from the datum `" + Datums.name(crs) + "`");
        }
        return shift;
    }

    private static @Nullable DatumShift direct(GeographicCRS from, GeographicCRS to, GeographicBoundingBox area)
            throws FactoryException, TransformException {
        CoordinateOperation operation = EpsgRegistry.operation(from, to, area);
        double accuracy = CRS.getLinearAccuracy(operation);
        if (accuracy >= NO_SHIFT_KNOWN) {
            return null;
        }
        // Where no shift covers the area, SIS offers one made for another, with that area's accuracy.
        GeographicBoundingBox domain = CRS.getGeographicBoundingBox(operation);
        boolean applies = domain == null || Extents.area(Extents.intersection(domain, area)) > 0;
        MathTransform transform = operation.getMathTransform();
        if (transform.isIdentity() && Double.isNaN(accuracy)) {
            accuracy = 0;
        }
        return new DatumShift(
                isNegligible(transform, area) ? MathTransforms.identity(2) : transform,
                applies && !Double.isNaN(accuracy) ? accuracy : Double.POSITIVE_INFINITY);
    }

    /**
     * A shift of zero, such as NAD83's, says that two datums are equal. SIS still moves latitudes by the tenth of a
     * millimetre that their ellipsoids differ, which would take a position on a boundary off it.
     */
    private static boolean isNegligible(MathTransform transform, GeographicBoundingBox area) throws TransformException {
        double[] corners = {
            area.getWestBoundLongitude(), area.getSouthBoundLatitude(),
            area.getEastBoundLongitude(), area.getNorthBoundLatitude()
        };
        double[] moved = new double[corners.length];
        transform.transform(corners, 0, moved, 0, 2);
        for (int i = 0; i < corners.length; i++) {
            if (!(Math.abs(moved[i] - corners[i]) < NEGLIGIBLE)) {
                return false;
            }
        }
        return true;
    }
}
