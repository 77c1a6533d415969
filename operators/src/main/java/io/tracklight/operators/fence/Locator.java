package io.tracklight.operators.fence;

import static java.util.Objects.requireNonNull;

import io.tracklight.data.Batch;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.ObjectColumn;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.expression.Expression;
import io.tracklight.node.Rejects;
import io.tracklight.node.TaskContext;
import io.tracklight.operators.crs.CrsRange;
import io.tracklight.operators.crs.Ground;
import io.tracklight.operators.fence.index.EdgeSearch;
import io.tracklight.operators.fence.index.Hits;
import io.tracklight.operators.fence.index.PointIndex;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/** Finds the fences of each record for one task, and rejects the records whose position is of no use. */
final class Locator {
    private record Failure(String reason, String detail) {}

    private final FencedStream stream;
    private final CrsRange range;
    private final @Nullable Pairing pairing;
    private final @Nullable Ground ground;
    private final MisreadWatch watch;
    private final Hits hits = new Hits();
    private final Hits oneHit = new Hits();
    private final Map<Integer, Failure> failures = new HashMap<>();
    private Fences fences;
    private @Nullable PointIndex points;
    private @Nullable EdgeSearch edges;
    private @Nullable Batch located;
    private double[] xs = new double[0];
    private double[] ys = new double[0];

    /** Takes a ground if {@link #edges} are needed. */
    Locator(FencedStream stream, Fences fences, @Nullable Ground ground, TaskContext task) {
        this.stream = stream;
        this.fences = fences;
        this.ground = ground;
        range = stream.range();
        pairing = stream.pairing();
        watch = new MisreadWatch(stream, () -> this.fences.all(), task);
        // Live fences are about to be restored or loaded.
        if (!stream.isLive()) {
            use(fences);
        }
    }

    /** Builds the indexes now, since the first record of a live feed must not wait for them. */
    void use(Fences inForce) {
        fences = inForce;
        if (stream.schema().has(Role.GEOMETRY)) {
            fences.shapes().get();
        } else {
            points = fences.points().get();
            edges = ground == null ? null : points.edges(ground);
        }
    }

    /** The fences that hold each record and apply to it. The result holds until the next call. */
    Hits locate(Batch batch) {
        Schema schema = stream.schema();
        if (schema.has(Role.GEOMETRY)) {
            ObjectColumn geometries = (ObjectColumn) batch.column(schema.column(Role.GEOMETRY));
            takeCorners(geometries);
            fences.shapes().get().locate(geometries.values(), batch.size(), hits);
        } else {
            if (points == null) {
                use(fences);
            }
            xs = DoubleColumn.of(batch.column(schema.column(Role.X))).values();
            ys = DoubleColumn.of(batch.column(schema.column(Role.Y))).values();
            requireNonNull(points).locate(xs, ys, batch.size(), hits);
        }
        watch.observe(xs, ys, batch.size(), hits);
        if (pairing != null) {
            located = batch;
            dropUnpaired(pairing, batch);
        }
        return hits;
    }

    private void dropUnpaired(Pairing condition, Batch batch) {
        int[] rows = new int[IntStream.range(0, batch.size()).map(hits::count).sum()];
        int[] shapes = new int[rows.length];
        for (int row = 0, pair = 0; row < batch.size(); row++) {
            for (int i = 0; i < hits.count(row); i++) {
                rows[pair] = row;
                shapes[pair++] = hits.fences()[hits.start(row) + i];
            }
        }
        failures.clear();
        Expression.Failures noted = (row, reason, detail) -> failures.putIfAbsent(row, new Failure(reason, detail));
        hits.drop(
                batch.size(),
                condition.misses(
                        batch, rows, shapes, rows.length, fences.catalog().get(), noted));
    }

    /** Whether that row of the batch last located has a position that can be, and could be paired. If not, it is rejected. */
    boolean admits(Batch batch, int row, Rejects rejects) {
        if (!range.contains(xs[row], ys[row])) {
            range.reject(batch, row, xs[row], ys[row], stream.schema().epsg(), rejects);
            return false;
        }
        Failure failure = failures.isEmpty() ? null : failures.get(row);
        if (failure != null) {
            rejects.reject(batch, row, failure.reason(), failure.detail());
        }
        return failure == null;
    }

    double x(int row) {
        return xs[row];
    }

    double y(int row) {
        return ys[row];
    }

    /** Whether a fence applies to that row, wherever it lies. */
    boolean pairs(int row, int shape) {
        return pairing == null
                || pairing.misses(
                                requireNonNull(located),
                                new int[] {row},
                                new int[] {shape},
                                1,
                                fences.catalog().get(),
                                (same, reason, detail) -> {})
                        .isEmpty();
    }

    /** Whether a fence holds some other point. */
    boolean holds(int shape, double x, double y) {
        requireNonNull(points).locate(new double[] {x}, new double[] {y}, 1, oneHit);
        return Arrays.binarySearch(oneHit.fences(), oneHit.start(0), oneHit.start(0) + oneHit.count(0), shape) >= 0;
    }

    /** Looks for the fences on the way from a point to that row's, and returns how many {@link #edges} has found. */
    int followPath(double fromX, double fromY, int row) {
        return requireNonNull(points).isClearTo(hits, row, fromX, fromY)
                ? 0
                : edges().followPath(fromX, fromY, xs[row], ys[row]);
    }

    EdgeSearch edges() {
        return requireNonNull(edges);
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
