package io.tracklight.operators.tracks;

import io.tracklight.data.Batch;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.geo.Spot;
import io.tracklight.model.Settings;
import io.tracklight.model.Span;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Rejects;
import io.tracklight.operators.crs.Crs;
import io.tracklight.operators.crs.CrsException;
import io.tracklight.operators.crs.CrsRange;
import io.tracklight.operators.crs.Reprojection;
import org.jspecify.annotations.Nullable;

/** Reads the points of a stream in any CRS. Safe for any thread. */
final class Positions {
    private static final CrsRange DEGREES = CrsRange.of(4326);

    private final Schema schema;
    private final CrsRange range;
    private final Reprojection toDegrees;

    Positions(Settings settings, Schema input, PlanContext context) {
        if (input.has(Role.GEOMETRY) || !input.hasPosition()) {
            throw context.refuse(
                    settings.span(),
                    "this node needs points, and the records that reach it have "
                            + (input.hasPosition() ? "lines or regions" : "no position"),
                    "name the coordinates with `xFieldName` and `yFieldName` in the receiver's `metadata`, and give"
                            + " it the `featureType` `POINT`");
        }
        schema = input;
        range = CrsRange.of(input.epsg(), settings.span(), context);
        toDegrees = toDegrees(input.epsg(), settings.span(), context);
    }

    static Reprojection toDegrees(int epsg, Span span, PlanContext context) {
        try {
            return Reprojection.between(Crs.ofEpsg(epsg), Crs.WGS84);
        } catch (CrsException e) {
            throw context.refuse(span, "distances cannot be measured: " + e.getMessage(), "check `epsg`");
        }
    }

    /** Moves the spot to {x, y}, which is overwritten. False if that is nowhere on earth. */
    static boolean place(double[] xy, Reprojection toDegrees, Spot spot) {
        toDegrees.move(xy);
        // Web Mercator runs on beyond the antimeridian.
        if (!Double.isFinite(xy[0]) || !DEGREES.contains(0, xy[1])) {
            return false;
        }
        spot.moveTo(xy[0], xy[1]);
        return true;
    }

    Points of(Batch batch) {
        return new Points(batch);
    }

    /** Takes the position of one record that goes on. */
    @FunctionalInterface
    interface Measure {
        /**
         * Must not keep the spot.
         *
         * @param at the record's row among those that go on
         * @param spot null where the record has no position
         */
        void take(int at, @Nullable Spot spot);
    }

    /** Rejects the records whose position is out of range, and measures and returns the others. */
    Batch measure(Batch batch, Rejects rejects, Measure measure) {
        Points points = of(batch);
        Spot spot = new Spot();
        int[] rows = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            boolean missing = points.isMissing(row);
            if (missing || points.read(row, spot, rejects)) {
                measure.take(count, missing ? null : spot);
                rows[count++] = row;
            }
        }
        return batch.select(rows, count);
    }

    /** The points of one batch. */
    final class Points {
        private final Batch batch;
        private final double[] xs;
        private final double[] ys;
        private final double[] xy = new double[2];

        private Points(Batch batch) {
            this.batch = batch;
            xs = DoubleColumn.of(batch.column(schema.column(Role.X))).values();
            ys = DoubleColumn.of(batch.column(schema.column(Role.Y))).values();
        }

        boolean isMissing(int row) {
            return Double.isNaN(xs[row]) || Double.isNaN(ys[row]);
        }

        boolean isAt(int row, double x, double y) {
            return xs[row] == x && ys[row] == y;
        }

        /** Moves the spot to the row's position. A row that has none on earth is rejected, and gives false. */
        boolean read(int row, Spot spot, Rejects rejects) {
            xy[0] = xs[row];
            xy[1] = ys[row];
            if (range.contains(xs[row], ys[row]) && place(xy, toDegrees, spot)) {
                return true;
            }
            range.reject(batch, row, xs[row], ys[row], schema.epsg(), rejects);
            return false;
        }
    }
}
