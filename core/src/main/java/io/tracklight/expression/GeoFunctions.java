package io.tracklight.expression;

import static io.tracklight.data.FieldType.DOUBLE;
import static io.tracklight.data.FieldType.GEOMETRY;

import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.expression.Kernel.RowFailure;
import io.tracklight.text.Numbers;
import java.util.List;
import java.util.function.UnaryOperator;
import net.sf.geographiclib.Geodesic;
import net.sf.geographiclib.GeodesicMask;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Point;

/** Functions on positions, which are in the stream's CRS. */
final class GeoFunctions {
    private static final int WGS84 = 4326;

    /** Loads JTS only for an expression that makes a point. */
    private static final class Points {
        static final GeometryFactory FACTORY = new GeometryFactory();

        static Object at(Object[] xy) {
            return FACTORY.createPoint(new Coordinate((Double) xy[0], (Double) xy[1]));
        }
    }

    private GeoFunctions() {}

    static List<Builtin> all() {
        return List.of(
                Builtin.of("point(x, y)", "A point in the stream's CRS.", GeoFunctions::point),
                Builtin.of(
                        "position()",
                        "The record's own position, even once its fields are deleted.",
                        GeoFunctions::position),
                Builtin.of(
                        "x(point)", "Its easting or longitude.", Overload.rowByRow(DOUBLE, a -> xy(a[0])[0], GEOMETRY)),
                Builtin.of(
                        "y(point)", "Its northing or latitude.", Overload.rowByRow(DOUBLE, a -> xy(a[0])[1], GEOMETRY)),
                Builtin.of("distance(point, point)", "Metres along the WGS 84 ellipsoid.", GeoFunctions::distance),
                Builtin.of(
                        "distance(x1, y1, x2, y2)",
                        "The same for coordinates in the stream's CRS.",
                        GeoFunctions::distance),
                Builtin.of(
                        "distanceLonLat(lon1, lat1, lon2, lat2)",
                        "The same for degrees, whatever the stream's CRS.",
                        call -> distance(call, UnaryOperator.identity())));
    }

    private static Term point(Call call) {
        return call.resolve(Overload.rowByRow(GEOMETRY, Points::at, DOUBLE, DOUBLE));
    }

    private static Term position(Call call) {
        Schema schema = call.schema();
        if (!schema.hasPosition()) {
            throw call.reporter()
                    .refuse(
                            call.syntax(),
                            "the records have no position",
                            "name its fields with `xFieldName` and `yFieldName` in the receiver's `metadata`");
        }
        if (schema.has(Role.GEOMETRY)) {
            return Term.column(schema, schema.column(Role.GEOMETRY));
        }
        List<Term> xy = List.of(Term.column(schema, schema.column(Role.X)), Term.column(schema, schema.column(Role.Y)));
        return point(new Call(call.syntax(), List.of(call.syntax(), call.syntax()), xy, schema, call.reporter()));
    }

    private static double[] xy(Object geometry) {
        if (geometry instanceof Point point && !point.isEmpty()) {
            return new double[] {point.getX(), point.getY()};
        }
        throw new RowFailure("a geometry is not a point", ((Geometry) geometry).getGeometryType());
    }

    private static Term distance(Call call) {
        int epsg = call.schema().epsg();
        if (epsg == WGS84) {
            return distance(call, UnaryOperator.identity());
        }
        return distance(call, Unprojection.find(epsg).orElseThrow(() -> call.reporter()
                .refuse(
                        call.syntax(),
                        "distances cannot be measured in EPSG:" + epsg,
                        "check `epsg` in the receiver's `metadata`, or use `distanceLonLat`")));
    }

    private static Term distance(Call call, UnaryOperator<double[]> toDegrees) {
        Kernel.OnRow coordinates = a -> metres(
                new double[] {(Double) a[0], (Double) a[1]}, new double[] {(Double) a[2], (Double) a[3]}, toDegrees);
        return call.resolve(
                Overload.rowByRow(DOUBLE, a -> metres(xy(a[0]), xy(a[1]), toDegrees), GEOMETRY, GEOMETRY),
                Overload.rowByRow(DOUBLE, coordinates, DOUBLE, DOUBLE, DOUBLE, DOUBLE));
    }

    private static double metres(double[] from, double[] to, UnaryOperator<double[]> toDegrees) {
        double[] a = onEarth(from, toDegrees);
        double[] b = onEarth(to, toDegrees);
        return Geodesic.WGS84.Inverse(a[1], a[0], b[1], b[0], GeodesicMask.DISTANCE).s12;
    }

    private static double[] onEarth(double[] position, UnaryOperator<double[]> toDegrees) {
        double[] degrees = toDegrees.apply(position);
        if (Math.abs(degrees[0]) <= 360 && Math.abs(degrees[1]) <= 90) {
            return degrees;
        }
        throw new RowFailure(
                "a position is outside the CRS's range",
                Numbers.toString(position[0]) + ", " + Numbers.toString(position[1]));
    }
}
