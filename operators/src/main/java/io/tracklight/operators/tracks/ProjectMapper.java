package io.tracklight.operators.tracks;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.Operator;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Rejects;
import io.tracklight.node.Spec;
import io.tracklight.operators.crs.Crs;
import io.tracklight.operators.crs.CrsException;
import io.tracklight.operators.crs.CrsRange;
import io.tracklight.operators.crs.Reprojection;
import io.tracklight.text.Numbers;
import java.util.Arrays;
import java.util.List;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/** Takes a stream to another CRS. */
public final class ProjectMapper implements OperatorType {
    private static final Key<Integer> EPSG =
            Key.required("epsg", ValueType.whole(1, Integer.MAX_VALUE), "The EPSG code of the CRS to go to.");

    private static final Spec SPEC =
            new Spec("ProjectMapper", "map", "Transforms positions to another CRS.", """
            Rewrites the point's two fields, which become `DOUBLE`, and every `GEOMETRY` field. From here on the stream \
            is in the new CRS. x is the longitude or easting, whatever order the registry gives. Only vertices are \
            moved, so a long edge stays straight.

            One datum shift serves the whole stream: the best at hand for the area that both systems cover, with a \
            warning where that is worse than 5 m. A record with no position passes; one whose position is out of \
            range, or has no counterpart in the new CRS, is rejected.
            """, List.of(EPSG));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        if (!input.hasPosition()) {
            throw context.refuse(
                    settings.span(),
                    "the records that reach this node have no position to transform",
                    "name the coordinates with `xFieldName` and `yFieldName` in the receiver's `metadata`");
        }
        CrsRange range = CrsRange.of(input.epsg(), settings.span(), context);
        Schema output = input.withPosition(input.featureType(), settings.get(EPSG));
        for (Role role : List.of(Role.X, Role.Y)) {
            if (input.has(role)) {
                Field field = input.field(input.column(role));
                output =
                        output.withField(input.column(role), new Field(field.name(), FieldType.DOUBLE, field.hidden()));
            }
        }
        return OperatorPlan.stateless(output, new Projector(input, range, reprojection(settings, input, context)));
    }

    private static Reprojection reprojection(Settings settings, Schema input, PlanContext context) {
        Crs from = Crs.ofEpsg(input.epsg());
        Crs to = Crs.ofEpsg(settings.get(EPSG));
        try {
            Reprojection reprojection = Reprojection.between(from, to);
            double error = reprojection.accuracy();
            if (reprojection.isRough()) {
                context.diagnostics()
                        .warning(
                                settings.span(EPSG),
                                "the best datum shift at hand from " + from + " to " + to
                                        + (Double.isFinite(error)
                                                ? " may be off by " + Math.round(error) + " m"
                                                : " has no known accuracy"),
                                "where that matters, transform with a GIS that has the local grid");
            }
            return reprojection;
        } catch (CrsException e) {
            throw context.refuse(settings.span(EPSG), String.valueOf(e.getMessage()), "correct `epsg`");
        }
    }

    private record Projector(Schema input, CrsRange range, Reprojection reprojection) implements Operator {
        private static final String NO_COUNTERPART = "the position has no counterpart in the new CRS";

        @Override
        public void process(Batch batch, Output out) {
            boolean[] rejected = new boolean[batch.size()];
            Batch moved = input.has(Role.X) && input.has(Role.Y) ? movePoints(batch, rejected, out) : batch;
            for (int column = 0; column < input.size(); column++) {
                if (input.field(column).type() == FieldType.GEOMETRY) {
                    moved = moved.withColumn(column, moveShapes(batch, column, rejected, out));
                }
            }
            int[] rows = new int[batch.size()];
            int count = 0;
            for (int row = 0; row < rows.length; row++) {
                if (!rejected[row]) {
                    rows[count++] = row;
                }
            }
            out.emit(moved.select(rows, count));
        }

        private Batch movePoints(Batch batch, boolean[] rejected, Rejects rejects) {
            int size = batch.size();
            double[] xs =
                    DoubleColumn.of(batch.column(input.column(Role.X))).values().clone();
            double[] ys =
                    DoubleColumn.of(batch.column(input.column(Role.Y))).values().clone();
            double[] xy = new double[2];
            for (int row = 0; row < size; row++) {
                xy[0] = xs[row];
                xy[1] = ys[row];
                if (Double.isNaN(xy[0]) || Double.isNaN(xy[1])) {
                    Arrays.fill(xy, Double.NaN);
                } else if (isInRange(batch, row, xy[0], xy[1], rejects)) {
                    reprojection.move(xy);
                    if (!Double.isFinite(xy[0]) || !Double.isFinite(xy[1])) {
                        rejects.reject(
                                batch,
                                row,
                                NO_COUNTERPART,
                                Numbers.toString(xs[row]) + ", " + Numbers.toString(ys[row]));
                        rejected[row] = true;
                    }
                } else {
                    rejected[row] = true;
                }
                xs[row] = xy[0];
                ys[row] = xy[1];
            }
            return batch.withColumn(input.column(Role.X), new DoubleColumn(xs, size))
                    .withColumn(input.column(Role.Y), new DoubleColumn(ys, size));
        }

        private Column moveShapes(Batch batch, int column, boolean[] rejected, Rejects rejects) {
            ColumnBuilder shapes = ColumnBuilder.of(FieldType.GEOMETRY, batch.size());
            for (int row = 0; row < batch.size(); row++) {
                shapes.setNull(row);
                if (!rejected[row] && batch.column(column).get(row) instanceof Geometry shape) {
                    Geometry moved = shape.copy();
                    rejected[row] = !moveShape(moved, batch, row, rejects);
                    shapes.setValue(row, moved);
                }
            }
            return shapes.build(batch.size());
        }

        private boolean moveShape(Geometry shape, Batch batch, int row, Rejects rejects) {
            Envelope box = shape.getEnvelopeInternal();
            if (!isInRange(batch, row, box.getMinX(), box.getMinY(), rejects)
                    || !isInRange(batch, row, box.getMaxX(), box.getMaxY(), rejects)) {
                return false;
            }
            try {
                reprojection.apply(shape);
                return true;
            } catch (CrsException e) {
                rejects.reject(batch, row, NO_COUNTERPART, String.valueOf(e.getMessage()));
                return false;
            }
        }

        private boolean isInRange(Batch batch, int row, double x, double y, Rejects rejects) {
            if (!range.contains(x, y)) {
                range.reject(batch, row, x, y, input.epsg(), rejects);
                return false;
            }
            return true;
        }
    }
}
