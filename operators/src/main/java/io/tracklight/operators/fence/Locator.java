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
        range.reject(batch, row, xs[row], ys[row], stream.schema().epsg(), rejects);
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
}
