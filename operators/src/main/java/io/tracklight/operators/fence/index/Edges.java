package io.tracklight.operators.fence.index;

import java.math.BigDecimal;

/**
 * Exact tests on edges. Edge {@code e} runs from vertex {@code e} to the next, in an array of x, y pairs.
 *
 * <p>A path crosses an odd number of a polygon's edges just when one end is inside and the other is not. So that paths
 * may pass through vertices and along edges, each is taken as moved right by a vanishing distance, and up by a far
 * smaller one.
 */
final class Edges {
    /** Bounds the relative rounding error of a determinant in doubles. */
    private static final double ROUNDING = 1e-15;

    private Edges() {}

    /** 1 if the edge crosses the path from p to q, else 0. */
    static int crossings(double[] vertices, int edge, double px, double py, double qx, double qy) {
        double ax = vertices[2 * edge];
        double ay = vertices[2 * edge + 1];
        double bx = vertices[2 * edge + 2];
        double by = vertices[2 * edge + 3];
        // Sign bits in place of comparisons, whose outcome no processor can predict. Seen from the path, it is the edge
        // that moves, the other way.
        long endsApart = sign(ax, ay, bx, by, px, py, 1) ^ sign(ax, ay, bx, by, qx, qy, 1);
        long verticesApart = sign(px, py, qx, qy, ax, ay, -1) ^ sign(px, py, qx, qy, bx, by, -1);
        return (int) ((endsApart & verticesApart) >>> 63);
    }

    /** Whether the edge has a point in common with the path from p to q, which is not of zero length. */
    static boolean meets(double[] vertices, int edge, double px, double py, double qx, double qy) {
        double ax = vertices[2 * edge];
        double ay = vertices[2 * edge + 1];
        double bx = vertices[2 * edge + 2];
        double by = vertices[2 * edge + 3];
        return Math.max(ax, bx) >= Math.min(px, qx)
                && Math.min(ax, bx) <= Math.max(px, qx)
                && Math.max(ay, by) >= Math.min(py, qy)
                && Math.min(ay, by) <= Math.max(py, qy)
                && Math.signum(side(px, py, qx, qy, ax, ay)) * Math.signum(side(px, py, qx, qy, bx, by)) <= 0
                && Math.signum(side(ax, ay, bx, by, px, py)) * Math.signum(side(ax, ay, bx, by, qx, qy)) <= 0;
    }

    /** Whether the point is on the edge. */
    static boolean touches(double[] vertices, int edge, double x, double y) {
        double ax = vertices[2 * edge];
        double ay = vertices[2 * edge + 1];
        double bx = vertices[2 * edge + 2];
        double by = vertices[2 * edge + 3];
        return side(ax, ay, bx, by, x, y) == 0
                && x >= Math.min(ax, bx)
                && x <= Math.max(ax, bx)
                && y >= Math.min(ay, by)
                && y <= Math.max(ay, by);
    }

    /** Negative where the point is right of the line from a to b, once moved right and up (1) or the other way (-1). */
    private static long sign(double ax, double ay, double bx, double by, double x, double y, int moved) {
        double side = side(ax, ay, bx, by, x, y);
        if (side == 0) {
            side = moved * (ay != by ? ay - by : bx - ax);
        }
        return Double.doubleToRawLongBits(side);
    }

    /** Positive where the point is left of the line from a to b, and 0 on it. */
    private static double side(double ax, double ay, double bx, double by, double x, double y) {
        double left = (ax - x) * (by - y);
        double right = (ay - y) * (bx - x);
        double determinant = left - right;
        return Math.abs(determinant) > ROUNDING * (Math.abs(left) + Math.abs(right)) + Double.MIN_NORMAL
                ? determinant
                : closeCall(ax, ay, bx, by, x, y);
    }

    /**
     * Not JTS's orientation test: its 106 bits can give the wrong sign, and one wrong answer at a cell's corner would be
     * carried along a whole row of cells.
     */
    private static int closeCall(double ax, double ay, double bx, double by, double x, double y) {
        if ((ax == x || by == y) && (ay == y || bx == x)) {
            return 0;
        }
        return difference(ax, x)
                .multiply(difference(by, y))
                .compareTo(difference(ay, y).multiply(difference(bx, x)));
    }

    private static BigDecimal difference(double minuend, double subtrahend) {
        return new BigDecimal(minuend).subtract(new BigDecimal(subtrahend));
    }
}
