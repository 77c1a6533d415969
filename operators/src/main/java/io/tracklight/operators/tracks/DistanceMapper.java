package io.tracklight.operators.tracks;

import io.tracklight.data.Batch;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.geo.Spot;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Spec;
import io.tracklight.operators.crs.CrsRange;
import io.tracklight.operators.crs.Reprojection;
import io.tracklight.operators.tracks.AddedFields.Named;
import java.util.List;

/** Measures the way from each position to a fixed point. */
public final class DistanceMapper implements OperatorType {
    private static final Key<Double> X = Key.required("x", ValueType.NUMBER, "The point's longitude or easting.");
    private static final Key<Double> Y = Key.required("y", ValueType.NUMBER, "The point's latitude or northing.");
    private static final Key<Integer> EPSG = Key.optional(
            "epsg", ValueType.whole(1, Integer.MAX_VALUE), "The CRS of `x` and `y`. By default the stream's.");
    private static final Key<Double> UNIT = Units.length("unit", "The unit of the distance.");
    private static final List<Named> FIELDS =
            List.of(Named.usual("distanceFieldName", "distance", FieldType.DOUBLE, "The field for the distance."));

    private static final Spec SPEC = new Spec(
            "DistanceMapper",
            "map",
            "Adds the distance to a fixed point.",
            """
            Needs points. The distance is the geodesic on the WGS 84 ellipsoid, in any CRS. It is null for a record \
            with no position; one whose position is out of range is rejected.
            """,
            AddedFields.keys(FIELDS, X, Y, EPSG, UNIT));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        AddedFields fields = new AddedFields(FIELDS, settings, input, context);
        Positions positions = new Positions(settings, input, context);
        Spot target = target(settings, settings.find(EPSG).orElse(input.epsg()), context);
        double unit = settings.get(UNIT);
        return OperatorPlan.stateless(fields.output(), (batch, out) -> {
            double[] distances = new double[batch.size()];
            Batch placed = positions.measure(
                    batch, out, (at, spot) -> distances[at] = spot == null ? Double.NaN : spot.metresTo(target) / unit);
            out.emit(fields.append(placed, new DoubleColumn(distances, placed.size())));
        });
    }

    private static Spot target(Settings settings, int epsg, PlanContext context) {
        Reprojection toDegrees = Positions.toDegrees(epsg, settings.span(EPSG), context);
        double[] xy = {settings.get(X), settings.get(Y)};
        Spot target = new Spot();
        CrsRange range = CrsRange.of(epsg);
        if (!range.contains(xy[0], xy[1]) || !Positions.place(xy, toDegrees, target)) {
            throw context.refuse(
                    settings.span(X),
                    "the point is out of the range of EPSG:" + epsg,
                    "`x` is the longitude or easting; if the point is in another CRS, set `epsg`");
        }
        if (!range.isGeographic()
                && !settings.has(EPSG)
                && CrsRange.of(4326).contains(settings.get(X), settings.get(Y))) {
            context.diagnostics()
                    .warning(
                            settings.span(X),
                            "`x` and `y` look like degrees, but are read in the stream's EPSG:" + epsg,
                            "set `epsg` to 4326 if they are longitude and latitude, else to " + epsg);
        }
        return target;
    }
}
