package io.tracklight.operators.fence.index;

/**
 * What one number says of a square of the plane. A cell is one of three kinds:
 *
 * <ul>
 *   <li>settled: all of it is in one known fence, or in none;
 *   <li>a grid of smaller cells, in rows from the lower left;
 *   <li>a leaf, which lists the polygons that hold all or some of it.
 * </ul>
 *
 * <p>A leaf is the place of its end, then an entry for each polygon. An entry tells the fence, and whether the polygon holds the
 * cell's lower left corner. If its edges pass through the cell, they follow as runs: the first edge, then the one after
 * the last, which is inverted in the entry's last run.
 */
final class Cell {
    static final int OUTSIDE = 0;
    static final int MIN_GRID_BITS = 2;
    static final int MIN_GRID_SIDE = 1 << MIN_GRID_BITS;
    static final int MAX_GRID_BITS = 10;

    private static final int GRID = 1;
    private static final int LEAF = 2;
    private static final int HOLDS_CORNER = 1;
    private static final int HAS_EDGES = 2;

    private Cell() {}

    static int inFence(int fence) {
        return Math.multiplyExact(fence + 1, 4);
    }

    /** Of a settled cell; -1 for none. */
    static int fence(int cell) {
        return (cell >>> 2) - 1;
    }

    /** A grid of 2^bits cells a side. Every grid has a multiple of 16 cells, so it starts at one too. */
    static int grid(int start, int bits) {
        return Math.multiplyExact(start, 4) | bits << 2 | GRID;
    }

    /** 1 or 0, to count by without a branch. */
    static int gridFlag(int cell) {
        return cell & GRID;
    }

    static int gridStart(int cell) {
        return cell >>> 6 << 4;
    }

    static int gridBits(int cell) {
        return cell >>> 2 & 15;
    }

    static int leaf(int start) {
        return Math.multiplyExact(start, 4) | LEAF;
    }

    /** 1 or 0, to count by without a branch. */
    static int leafFlag(int cell) {
        return cell >>> 1 & 1;
    }

    static int leafStart(int cell) {
        return cell >>> 2;
    }

    /** The cell once the grids and the leaves have moved that far in their arrays. */
    static int moved(int cell, int gridsBy, int leavesBy) {
        if (gridFlag(cell) != 0) {
            return grid(gridStart(cell) + gridsBy, gridBits(cell));
        }
        return leafFlag(cell) != 0 ? leaf(leafStart(cell) + leavesBy) : cell;
    }

    static int entry(int fence, boolean holdsCorner, boolean hasEdges) {
        return fence << 2 | (holdsCorner ? HOLDS_CORNER : 0) | (hasEdges ? HAS_EDGES : 0);
    }

    static int entryFence(int entry) {
        return entry >>> 2;
    }

    /** 1 if the polygon holds the cell's corner, else 0. */
    static int cornerFlag(int entry) {
        return entry & HOLDS_CORNER;
    }

    static boolean hasEdges(int entry) {
        return (entry & HAS_EDGES) != 0;
    }
}
