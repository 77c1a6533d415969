package io.tracklight.operators.fence;

import io.tracklight.data.Batch;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.ObjectColumn;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.node.Rejects;
import io.tracklight.node.TaskContext;
import io.tracklight.operators.crs.CrsRange;
import io.tracklight.operators.fence.index.Hits;
import java.math.BigDecimal;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/** Finds the fences of each record for one task, and rejects the records whose position is of no use. */
final class Locator {
    private final FencedStream stream;
    private final CrsRange range;
    private final MisreadWatch watch;
    private final Hits hits = new Hits();
    private double[] xs = new double[0];
    private double[] ys = new double[0];

    Locator(FencedStream stream, TaskContext task) {
        this.stream = stream;
        range = stream.range();
        watch = new MisreadWatch(stream, task);
        // The first record of a live feed must not wait for the index.
        (stream.schema().has(Role.GEOMETRY) ? stream.shapes() : stream.points()).get();
    }

    /** The result holds until the next call. */
    Hits locate(Batch batch) {
        Schema schema = stream.schema();
        if (schema.has(Role.GEOMETRY)) {
            ObjectColumn geometries = (ObjectColumn) batch.column(schema.column(Role.GEOMETRY));
            takeCorners(geometries);
            stream.shapes().get().locate(geometries.values(), batch.size(), hits);
        } else {
            xs = DoubleColumn.of(batch.column(schema.column(Role.X))).values();
            ys = DoubleColumn.of(batch.column(schema.column(Role.Y))).values();
            stream.points().get().locate(xs, ys, batch.size(), hits);
        }
        watch.observe(xs, ys, batch.size(), hits);
        return hits;
    }

    /** Whether that row of the batch last located has a position that can be. If not, it is rejected. */
    boolean admits(Batch batch, int row, Rejects rejects) {
        if (range.contains(xs[row], ys[row])) {
            return true;
        }
        reject(batch, row, rejects);
        return false;
    }

    void finish() {
        watch.finish();
    }

    /** Lets a corner of its bounding box stand for each line or region: one that is out of range, if any is. */
    private void takeCorners(ObjectColumn geometries) {
        xs = new double[geometries.size()];
        ys = new double[geometries.size()];
        for (int row = 0; row < xs.length; row++) {
            if (geometries.get(row) instanceof Geometry geometry && !geometry.isEmpty()) {
                Envelope box = geometry.getEnvelopeInternal();
                boolean lowerFits = range.contains(box.getMinX(), box.getMinY());
                xs[row] = lowerFits ? box.getMaxX() : box.getMinX();
                ys[row] = lowerFits ? box.getMaxY() : box.getMinY();
            } else {
                xs[row] = Double.NaN;
            }
        }
    }

    private void reject(Batch batch, int row, Rejects rejects) {
        double x = xs[row];
        double y = ys[row];
        if (Double.isNaN(x) || Double.isNaN(y)) {
            rejects.reject(batch, row, "no position", "");
            return;
        }
        String reason = "position out of range";
        if (range.isGeographic()) {
            reason = range.contains(x, 0) ? "latitude out of range" : "longitude out of range";
        }
        String detail = "x " + plain(x) + ", y " + plain(y) + " in EPSG:"
                + stream.schema().epsg();
        if (range.contains(y, x)) {
            detail += "; are x and y swapped? `xFieldName` must name the longitude";
        } else if (range.isGeographic() && Math.min(Math.abs(x), Math.abs(y)) > 1000) {
            detail += "; these are not degrees: check `epsg` in the receiver's `metadata`";
        }
        rejects.reject(batch, row, reason, detail);
    }

    private static String plain(double number) {
        return Math.abs(number) < 1e15
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : Double.toString(number);
    }
}
