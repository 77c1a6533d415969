package io.tracklight.operators.crs;

import io.tracklight.node.Causes;
import java.text.ParseException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.sis.io.wkt.WKTFormat;
import org.apache.sis.metadata.iso.extent.DefaultGeographicBoundingBox;
import org.apache.sis.referencing.CRS;
import org.apache.sis.referencing.crs.AbstractCRS;
import org.apache.sis.referencing.cs.AxesConvention;
import org.apache.sis.referencing.operation.CoordinateOperationContext;
import org.apache.sis.referencing.operation.DefaultCoordinateOperationFactory;
import org.apache.sis.referencing.operation.transform.MathTransforms;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.opengis.metadata.extent.GeographicBoundingBox;
import org.opengis.referencing.NoSuchAuthorityCodeException;
import org.opengis.referencing.crs.CoordinateReferenceSystem;
import org.opengis.referencing.crs.GeographicCRS;
import org.opengis.referencing.crs.ProjectedCRS;
import org.opengis.referencing.crs.SingleCRS;
import org.opengis.referencing.operation.CoordinateOperation;
import org.opengis.referencing.operation.MathTransform;
import org.opengis.referencing.operation.TransformException;
import org.opengis.util.FactoryException;

/** The way into Apache SIS, so that models that need no registry never load it. */
final class EpsgRegistry {
    /** SIS logs each grid file that it lacks. Held here because the logging API forgets a logger's level otherwise. */
    private static final Logger SIS_LOG = Logger.getLogger("org.apache.sis");

    static {
        SIS_LOG.setLevel(Level.OFF);
    }

    private EpsgRegistry() {}

    static boolean isGeographic(Crs crs) {
        return resolve(crs) instanceof GeographicCRS;
    }

    /** Where the CRS is meant to be used, in its own coordinates. */
    static Envelope areaOfUse(Crs crs) {
        var area = CRS.getDomainOfValidity(resolve(crs));
        if (area == null) {
            throw new CrsException(crs + " has no area of use");
        }
        return new Envelope(area.getMinimum(0), area.getMaximum(0), area.getMinimum(1), area.getMaximum(1));
    }

    /** Where the CRS is meant to be used, in the coordinates of another, and within that one's area if they overlap. */
    static Envelope areaOfUse(Crs crs, Crs in) {
        Envelope own = areaOfUse(crs);
        Reprojection across = reprojection(crs, in, own);
        Envelope area = new Envelope();
        for (int i = 0; i < 9; i++) {
            double[] xy = across.moved(gridPoint(own, i));
            if (Double.isFinite(xy[0]) && Double.isFinite(xy[1])) {
                area.expandToInclude(xy[0], xy[1]);
            }
        }
        Envelope other = areaOfUse(in);
        return area.intersects(other) ? area.intersection(other) : other;
    }

    /** One of the nine: the corners, the middles of the sides and the centre. */
    private static double[] gridPoint(Envelope area, int index) {
        int column = index % 3;
        int row = index / 3;
        return new double[] {area.getMinX() + area.getWidth() * column / 2, area.getMinY() + area.getHeight() * row / 2
        };
    }

    static Reprojection reprojection(Crs from, Crs to, Envelope area) {
        SingleCRS source = resolve(from);
        SingleCRS target = resolve(to);
        try {
            GeographicCRS sourceBase = base(source);
            GeographicCRS targetBase = base(target);
            MathTransform unproject = operation(source, sourceBase, null).getMathTransform();
            MathTransform project = operation(targetBase, target, null).getMathTransform();
            DatumShift shift = DatumShift.between(
                    Datums.registered(sourceBase),
                    Datums.registered(targetBase),
                    inDegrees(area, unproject, sourceBase));
            MathTransform whole = MathTransforms.concatenate(unproject, shift.transform(), project);
            return new Reprojection(xy -> move(whole, xy), shift.accuracy());
        } catch (FactoryException | TransformException | IllegalArgumentException e) {
            throw new CrsException("cannot go from " + from + " to " + to + ": " + Causes.of(e));
        }
    }

    /** Unlike {@code CRS.findOperation}, takes dynamic datums without an epoch, which fence files do not have. */
    static CoordinateOperation operation(SingleCRS from, SingleCRS to, @Nullable GeographicBoundingBox area)
            throws FactoryException {
        CoordinateOperationContext context = new CoordinateOperationContext();
        context.setAreaOfInterest(area);
        return DefaultCoordinateOperationFactory.provider().createOperation(from, to, context);
    }

    /** With east before north, as GIS files have it whatever the registry says. */
    private static SingleCRS resolve(Crs crs) {
        String wkt = crs.wkt();
        try {
            Object parsed = wkt == null ? CRS.forCode("EPSG:" + crs.epsg()) : new WKTFormat().parseObject(wkt);
            SingleCRS flat = parsed instanceof CoordinateReferenceSystem any ? CRS.getHorizontalComponent(any) : null;
            if (!(flat instanceof GeographicCRS || flat instanceof ProjectedCRS)) {
                throw new CrsException(crs + " is neither a geographic nor a projected CRS");
            }
            return (SingleCRS) AbstractCRS.castOrCopy(flat).forConvention(AxesConvention.RIGHT_HANDED);
        } catch (NoSuchAuthorityCodeException e) {
            throw new CrsException("unknown CRS " + crs);
        } catch (FactoryException | ParseException | IllegalArgumentException e) {
            throw new CrsException("cannot use " + crs + ": " + Causes.of(e));
        }
    }

    /** Longitude and latitude in degrees, on the same datum. */
    private static GeographicCRS base(SingleCRS crs) {
        SingleCRS base = crs instanceof ProjectedCRS projected ? projected.getBaseCRS() : crs;
        return (GeographicCRS) AbstractCRS.castOrCopy(base).forConvention(AxesConvention.NORMALIZED);
    }

    private static GeographicBoundingBox inDegrees(Envelope area, MathTransform unproject, GeographicCRS base) {
        Envelope degrees = new Envelope();
        for (int i = 0; i < 9; i++) {
            double[] xy = gridPoint(area, i);
            move(unproject, xy);
            if (Double.isFinite(xy[0]) && Double.isFinite(xy[1])) {
                degrees.expandToInclude(xy[0] + CRS.getGreenwichLongitude(base), xy[1]);
            }
        }
        if (degrees.isNull()) {
            throw new CrsException("the coordinates are beyond what the projection covers");
        }
        // SIS ranks shifts by the area they share with this one, so it must have some.
        degrees.expandBy(1e-6);
        return new DefaultGeographicBoundingBox(
                degrees.getMinX(), degrees.getMaxX(), degrees.getMinY(), degrees.getMaxY());
    }

    private static void move(MathTransform transform, double[] xy) {
        try {
            transform.transform(xy, 0, xy, 0, 1);
        } catch (TransformException e) {
            xy[0] = Double.NaN;
        }
    }
}
