package io.tracklight.operators.fence.index;

import org.locationtech.jts.geom.Envelope;

/**
 * Whole-number coordinates over a square around the fences. Cells are squares of a power of two steps, so shifts and
 * masks find them at every depth. The lattice only chooses which edges a point is tested against: rounding in it never
 * decides an answer.
 */
record Lattice(double minX, double minY, double step, double stepsPerUnit) {
    static final int BITS = 30;
    /** How near, in steps, an edge may pass a cell and still be listed in it. Far above any rounding error. */
    static final double MARGIN = 1.0 / 16;

    private static final int LAST = (1 << BITS) - 1;
    /** The steps left empty on each side. Points further out fall on the rim, which is outside every fence too. */
    private static final int RIM = 4;

    static Lattice around(Envelope bounds) {
        double extent = Math.max(bounds.getWidth(), bounds.getHeight());
        double magnitude = Math.max(Math.abs(bounds.getMinX()), Math.abs(bounds.getMinY())) + extent;
        double step = Math.max(extent / (LAST - 2 * RIM), 4096 * Math.ulp(Math.max(magnitude, 1e-100)));
        return new Lattice(bounds.getMinX() - RIM * step, bounds.getMinY() - RIM * step, step, 1 / step);
    }

    double stepsX(double x) {
        return (x - minX) * stepsPerUnit;
    }

    double stepsY(double y) {
        return (y - minY) * stepsPerUnit;
    }

    /** The nearest column or row of the lattice at or below that many steps; 0 for NaN. */
    static int clamp(double steps) {
        return Math.min(Math.max((int) steps, 0), LAST);
    }

    static boolean isRim(int column, int row) {
        return column == 0 || row == 0 || column == LAST || row == LAST;
    }

    double x(int column) {
        return minX + column * step;
    }

    double y(int row) {
        return minY + row * step;
    }
}
