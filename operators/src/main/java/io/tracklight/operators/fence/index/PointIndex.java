package io.tracklight.operators.fence.index;

import io.tracklight.operators.crs.Ground;
import java.util.List;
import org.locationtech.jts.geom.Geometry;

/**
 * Tells which fences hold a point. The test is exact: the boundary is inside, and holes are outside. Immutable, so any
 * number of threads can share one.
 *
 * <p>Nested grids settle most points at once. A point in a cell with edges is tested against those few edges alone,
 * along the way from the cell's corner, for which the answer is known.
 */
public final class PointIndex {
    private final Lattice lattice;
    private final double[] vertices;
    private final int root;
    private final int[] cells;
    private final int[] leaves;

    PointIndex(Lattice lattice, double[] vertices, int root, int[] cells, int[] leaves) {
        this.lattice = lattice;
        this.vertices = vertices;
        this.root = root;
        this.cells = cells;
        this.leaves = leaves;
    }

    /** Indexes the polygons of those shapes, and keeps no reference to them. A fence's number is its place in the list. */
    public static PointIndex of(List<? extends Geometry> shapes) {
        return CellBuilder.build(new Outlines(new Polygons(shapes)));
    }

    /** About how many bytes the index takes. */
    public long weight() {
        return 8L * vertices.length + 4L * cells.length + 4L * leaves.length;
    }

    /**
     * Finds the fences of the first {@code count} points; one with a NaN is in none. Each step is done for all points
     * before the next, with few branches, so that their cache misses overlap.
     */
    public void locate(double[] xs, double[] ys, int count, Hits hits) {
        hits.reset(count);
        start(xs, ys, count, hits);
        int descending = count * Cell.gridFlag(root);
        while (descending > 0) {
            descending = descend(descending, hits);
        }
        int nearEdges = settle(count, hits);
        warmLeaves(nearEdges, hits);
        for (int i = 0; i < nearEdges; i++) {
            int row = hits.pending[i];
            searchLeaf(row, xs[row], ys[row], hits);
        }
    }

    /** Makes a search for one thread. */
    public EdgeSearch edges(Ground ground) {
        return new EdgeSearch(vertices, new CellWalk(lattice, root, cells, leaves), ground);
    }

    /** Whether it is plain, from the last look-up, that no edge lies between that row's point and this one. */
    public boolean isClearTo(Hits hits, int row, double x, double y) {
        int apart = (Lattice.clamp(lattice.stepsX(x)) ^ hits.latticeX[row])
                | (Lattice.clamp(lattice.stepsY(y)) ^ hits.latticeY[row]);
        return (apart >> hits.shifts[row] | Cell.leafFlag(hits.cells[row])) == 0;
    }

    private void start(double[] xs, double[] ys, int count, Hits hits) {
        for (int row = 0; row < count; row++) {
            hits.latticeX[row] = Lattice.clamp(lattice.stepsX(xs[row]));
            hits.latticeY[row] = Lattice.clamp(lattice.stepsY(ys[row]));
            hits.cells[row] = root;
            hits.shifts[row] = Lattice.BITS;
            hits.pending[row] = row;
        }
    }

    /** Takes the pending points one grid down, and returns how many are at a grid again. */
    private int descend(int count, Hits hits) {
        int[] pending = hits.pending;
        int[] found = hits.cells;
        for (int i = 0; i < count; i++) {
            int row = pending[i];
            int bits = Cell.gridBits(found[row]);
            int shift = hits.shifts[row] - bits;
            int mask = (1 << bits) - 1;
            int within = (hits.latticeY[row] >> shift & mask) << bits | (hits.latticeX[row] >> shift & mask);
            hits.shifts[row] = shift;
            found[row] = Cell.gridStart(found[row]) + within;
        }
        for (int i = 0; i < count; i++) {
            found[pending[i]] = cells[found[pending[i]]];
        }
        int deeper = 0;
        for (int i = 0; i < count; i++) {
            int row = pending[i];
            pending[deeper] = row;
            deeper += Cell.gridFlag(found[row]);
        }
        return deeper;
    }

    /** Answers for the points in settled cells, and leaves the others pending. */
    private static int settle(int count, Hits hits) {
        int inLeaves = 0;
        for (int row = 0; row < count; row++) {
            int cell = hits.cells[row];
            int fence = Cell.fence(cell);
            hits.fences[row] = fence;
            hits.starts[row] = row;
            hits.counts[row] = ~fence >>> 31;
            hits.pending[inLeaves] = row;
            inLeaves += Cell.leafFlag(cell);
        }
        return inLeaves;
    }

    /** Loads each leaf, and then the vertices of its first and last entry, which most often are all it has. */
    private void warmLeaves(int count, Hits hits) {
        long loaded = 0;
        for (int i = 0; i < count; i++) {
            loaded += leaves[Cell.leafStart(hits.cells[hits.pending[i]])];
        }
        for (int i = 0; i < count; i++) {
            int start = Cell.leafStart(hits.cells[hits.pending[i]]);
            int first = Cell.hasEdges(leaves[start + 1]) ? leaves[start + 2] : 0;
            int last = Math.max(0, ~leaves[leaves[start] - 1]);
            loaded += Double.doubleToRawLongBits(vertices[2 * first] + vertices[2 * last]);
        }
        hits.warmed = loaded;
    }

    private void searchLeaf(int row, double x, double y, Hits hits) {
        hits.open(row);
        if (Lattice.isRim(hits.latticeX[row], hits.latticeY[row])) {
            return;
        }
        int cornerMask = -1 << hits.shifts[row];
        double cornerX = lattice.x(hits.latticeX[row] & cornerMask);
        double cornerY = lattice.y(hits.latticeY[row] & cornerMask);
        int at = Cell.leafStart(hits.cells[row]);
        int leafEnd = leaves[at++];
        while (at < leafEnd) {
            int entry = leaves[at++];
            int inside = Cell.cornerFlag(entry);
            int onBoundary = 0;
            boolean moreRuns = Cell.hasEdges(entry);
            while (moreRuns) {
                int edge = leaves[at++];
                int end = leaves[at++];
                moreRuns = end >= 0;
                for (end ^= end >> 31; edge < end; edge++) {
                    onBoundary |= Edges.touches(vertices, edge, x, y) ? 1 : 0;
                    inside ^= Edges.crossings(vertices, edge, cornerX, cornerY, x, y);
                }
            }
            hits.add(row, Cell.entryFence(entry), inside | onBoundary);
        }
    }
}
