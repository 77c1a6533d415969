package io.tracklight.operators.fence.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.shape.fractal.HilbertCode;

/**
 * The edges of all fences, in short runs under a packed tree of boxes. Immutable, so any number of threads can share one,
 * each with its own {@link EdgeSearch}.
 */
public final class EdgeIndex {
    private static final int RUN_EDGES = 8;
    private static final int FAN_OUT = 4;
    private static final int CURVE_LEVEL = 15;

    /** As x, y pairs; edge {@code e} runs from vertex {@code e} to the next. */
    final double[] vertices;

    /** Three numbers for each run: its first edge, the one after its last, and its fence. */
    final int[] runs;

    /** From the runs up, four numbers for each box: the least x and y, and the greatest. */
    private final float[][] levels;

    private EdgeIndex(double[] vertices, Ints found) {
        this.vertices = vertices;
        runs = alongHilbertCurve(found);
        List<float[]> boxes = new ArrayList<>(List.of(runBoxes()));
        while (boxes.get(boxes.size() - 1).length > 4 * FAN_OUT) {
            boxes.add(parents(boxes.get(boxes.size() - 1)));
        }
        levels = boxes.toArray(float[][]::new);
    }

    /** Indexes the polygons of those shapes. A fence's number is its place in the list. */
    public static EdgeIndex of(List<? extends Geometry> shapes) {
        Polygons polygons = new Polygons(shapes);
        double[] vertices =
                new double[2 * shapes.stream().mapToInt(Geometry::getNumPoints).sum()];
        Ints runs = new Ints();
        int next = 0;
        for (int i = 0; i < polygons.size(); i++) {
            Polygon polygon = polygons.get(i);
            for (int hole = -1; hole < polygon.getNumInteriorRing(); hole++) {
                int first = next;
                for (Coordinate vertex :
                        (hole < 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(hole)).getCoordinates()) {
                    vertices[2 * next] = vertex.x;
                    vertices[2 * next++ + 1] = vertex.y;
                }
                for (int edge = first; edge < next - 1; edge += RUN_EDGES) {
                    runs.add(edge);
                    runs.add(Math.min(edge + RUN_EDGES, next - 1));
                    runs.add(polygons.fence(i));
                }
            }
        }
        return new EdgeIndex(vertices, runs);
    }

    /** Puts runs that are close on the map close in the list, so that the boxes above them are small. */
    private int[] alongHilbertCurve(Ints found) {
        Envelope bounds = new Envelope();
        for (int at = 0; at < vertices.length; at += 2) {
            bounds.expandToInclude(vertices[at], vertices[at + 1]);
        }
        double steps = HilbertCode.maxOrdinate(CURVE_LEVEL) / Math.max(bounds.getWidth(), bounds.getHeight());
        long[] order = new long[found.size / 3];
        for (int run = 0; run < order.length; run++) {
            int middle = (found.values[3 * run] + found.values[3 * run + 1]) >>> 1;
            long code = HilbertCode.encode(CURVE_LEVEL, (int) ((vertices[2 * middle] - bounds.getMinX()) * steps), (int)
                    ((vertices[2 * middle + 1] - bounds.getMinY()) * steps));
            order[run] = code << 32 | run;
        }
        Arrays.sort(order);
        int[] sorted = new int[found.size];
        for (int run = 0; run < order.length; run++) {
            System.arraycopy(found.values, 3 * (int) order[run], sorted, 3 * run, 3);
        }
        return sorted;
    }

    private float[] runBoxes() {
        float[] boxes = emptyBoxes(runs.length / 3);
        for (int run = 0; run < runs.length / 3; run++) {
            for (int at = 2 * runs[3 * run]; at < 2 * runs[3 * run + 1] + 2; at++) {
                int low = 4 * run + at % 2;
                boxes[low] = Math.min(boxes[low], Math.nextDown((float) vertices[at]));
                boxes[low + 2] = Math.max(boxes[low + 2], Math.nextUp((float) vertices[at]));
            }
        }
        return boxes;
    }

    private static float[] parents(float[] children) {
        float[] boxes = emptyBoxes((children.length / 4 + FAN_OUT - 1) / FAN_OUT);
        for (int at = 0; at < children.length; at++) {
            int above = at / (4 * FAN_OUT) * 4 + at % 4;
            boxes[above] = at % 4 < 2 ? Math.min(boxes[above], children[at]) : Math.max(boxes[above], children[at]);
        }
        return boxes;
    }

    private static float[] emptyBoxes(int count) {
        float[] boxes = new float[4 * count];
        for (int at = 0; at < boxes.length; at++) {
            boxes[at] = at % 4 < 2 ? Float.POSITIVE_INFINITY : Float.NEGATIVE_INFINITY;
        }
        return boxes;
    }

    /**
     * Finds the runs whose boxes may meet a rectangle, given by its centre and half its sides.
     *
     * @param slope 1 or -1 to want only those along the rectangle's rising or falling diagonal, else 0
     */
    void find(double x, double y, double halfX, double halfY, int slope, Ints found, Ints spare) {
        found.size = 0;
        found.add(0);
        for (int level = levels.length - 1; level >= 0 && found.size > 0; level--) {
            float[] boxes = levels[level];
            spare.copy(found);
            found.size = 0;
            found.extend(FAN_OUT * spare.size);
            int count = 0;
            for (int i = 0; i < spare.size; i++) {
                int first = FAN_OUT * spare.values[i];
                for (int box = first, end = Math.min(first + FAN_OUT, boxes.length / 4); box < end; box++) {
                    double wide = ((double) boxes[4 * box + 2] - boxes[4 * box]) / 2;
                    double high = ((double) boxes[4 * box + 3] - boxes[4 * box + 1]) / 2;
                    double dx = boxes[4 * box] + wide - x;
                    double dy = boxes[4 * box + 1] + high - y;
                    // Sign bits in place of branches that no processor can predict.
                    long apart = Double.doubleToRawLongBits(wide + halfX - Math.abs(dx))
                            | Double.doubleToRawLongBits(high + halfY - Math.abs(dy))
                            | Double.doubleToRawLongBits(
                                    wide * halfY + high * halfX - Math.abs(slope * (dx * halfY - slope * dy * halfX)));
                    found.values[count] = box;
                    count += (int) (~apart >>> 63);
                }
            }
            found.size = count;
        }
    }
}
