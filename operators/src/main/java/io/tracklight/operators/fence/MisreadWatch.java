package io.tracklight.operators.fence;

import io.tracklight.node.TaskContext;
import io.tracklight.operators.crs.Crs;
import io.tracklight.operators.crs.Reprojection;
import io.tracklight.operators.fence.index.Hits;
import io.tracklight.operators.fence.source.Fence;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/**
 * Warns of a mistake in the model that only the records show, and that would leave every one of them outside. It looks
 * at a task's first positions, and speaks only if none is near a fence while most fit one mistake. It changes no record.
 */
final class MisreadWatch {
    private static final int MIN_SAMPLE = 3;
    private static final int MAX_SAMPLE = 32;
    private static final double NEAR_DEGREES = 0.5;
    /** In metres, or in feet where a projection counts those. */
    private static final double NEAR_PROJECTED = 50_000;

    private final FencedStream stream;
    private final Supplier<List<Fence>> fences;
    private final TaskContext task;
    private List<Envelope> surroundings = List.of();
    private boolean watching = true;
    private int sampled;
    private int swapped;
    private int degrees;
    private int mercator;

    MisreadWatch(FencedStream stream, Supplier<List<Fence>> fences, TaskContext task) {
        this.fences = fences;
        this.stream = stream;
        this.task = task;
    }

    void observe(double[] xs, double[] ys, int count, Hits hits) {
        for (int row = 0; watching && row < count; row++) {
            // Degrees taken for metres all fall on one spot, and a fence may well cover it.
            watching = hits.count(row) == 0 || looksLikeDegrees(xs[row], ys[row]);
        }
        if (watching) {
            weigh(sample(xs, ys, count));
        }
        if (watching && sampled >= MIN_SAMPLE) {
            judge();
        }
        if (!watching || sampled >= MAX_SAMPLE) {
            watching = false;
            surroundings = List.of();
        }
    }

    private static List<Coordinate> sample(double[] xs, double[] ys, int count) {
        List<Coordinate> sample = new ArrayList<>();
        for (int row = 0; row < count; row += 1 + count / MAX_SAMPLE) {
            // Devices with no fix send (0, 0), which tells nothing.
            if (!Double.isNaN(xs[row] + ys[row]) && (xs[row] != 0 || ys[row] != 0)) {
                sample.add(new Coordinate(xs[row], ys[row]));
            }
        }
        return sample;
    }

    /** The input has ended, so even a position or two must do. */
    void finish() {
        if (watching && sampled > 0) {
            judge();
        }
    }

    private void weigh(List<Coordinate> sample) {
        if (surroundings.isEmpty() && !sample.isEmpty()) {
            surroundings = surroundings();
        }
        for (Coordinate position : sample) {
            double x = position.x;
            double y = position.y;
            sampled++;
            if (looksLikeDegrees(x, y)) {
                degrees++;
            } else if (isNear(x, y)) {
                watching = false;
                return;
            } else if (isNear(y, x)) {
                swapped++;
            } else if (!stream.range().contains(x, y)
                    && Math.max(Math.abs(x), Math.abs(y)) > 1000
                    && isNearAsMercator(x, y)) {
                mercator++;
            }
        }
    }

    private void judge() {
        String declared =
                "`epsg` in the receiver's `metadata` says " + stream.schema().epsg();
        if (isMost(swapped)) {
            warn("x and y seem to be swapped: the first positions are far from every fence, but would be near one the"
                    + " other way round. `xFieldName` must name the longitude or easting, and `yFieldName` the"
                    + " latitude or northing");
        } else if (isMost(degrees)) {
            warn("the positions look like degrees, but " + declared + ", so they all fall on one spot. If they are"
                    + " longitude and latitude, set it to 4326");
        } else if (isMost(mercator)) {
            warn("the positions look like Web Mercator metres (EPSG:3857), but " + declared
                    + ", so they are out of range. If they are, set it to 3857");
        }
    }

    private boolean isMost(int fitting) {
        return 4 * fitting >= 3 * sampled;
    }

    private void warn(String message) {
        task.warn(message);
        watching = false;
    }

    private boolean looksLikeDegrees(double x, double y) {
        return !stream.range().isGeographic() && Math.abs(x) <= 180 && Math.abs(y) <= 180;
    }

    /** A box for each polygon: that of a whole fence can span the world. */
    private List<Envelope> surroundings() {
        List<Envelope> boxes = new ArrayList<>();
        for (Fence fence : fences.get()) {
            for (int part = 0; part < fence.shape().getNumGeometries(); part++) {
                Envelope box = fence.shape().getGeometryN(part).getEnvelopeInternal();
                box.expandBy(stream.range().isGeographic() ? NEAR_DEGREES : NEAR_PROJECTED);
                boxes.add(box);
            }
        }
        return boxes;
    }

    private boolean isNear(double x, double y) {
        for (Envelope box : surroundings) {
            if (box.covers(x, y)) {
                return true;
            }
        }
        return false;
    }

    private boolean isNearAsMercator(double x, double y) {
        double[] xy = {x, y};
        Reprojection.between(Crs.WEB_MERCATOR, Crs.WGS84).move(xy);
        return isNear(xy[0], xy[1]);
    }
}
