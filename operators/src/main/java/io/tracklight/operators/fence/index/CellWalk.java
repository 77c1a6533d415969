package io.tracklight.operators.fence.index;

/** Gathers the edges in the {@link Cell cells} that a rectangle or a straight path touches. For one thread. */
final class CellWalk {
    /** For runs of any fence. */
    static final int ANY = -1;

    /** Three numbers for each run of edges found: the first, the one after the last, and their fence. Edges may repeat. */
    final Ints runs = new Ints();

    private final Lattice lattice;
    private final int root;
    private final int[] cells;
    private final int[] leaves;
    private int wanted;

    // The area, in steps of the lattice. At each y it reaches halfWidth to either side of a line.
    private double lowY;
    private double highY;
    private double lowX;
    private double slope;
    private double halfWidth;

    CellWalk(Lattice lattice, int root, int[] cells, int[] leaves) {
        this.lattice = lattice;
        this.root = root;
        this.cells = cells;
        this.leaves = leaves;
    }

    /** Takes the rectangle by its centre and half its sides. */
    void around(double x, double y, double halfX, double halfY, int fence) {
        lowY = lattice.stepsY(y - halfY);
        highY = lattice.stepsY(y + halfY);
        lowX = lattice.stepsX(x);
        slope = 0;
        halfWidth = halfX * lattice.stepsPerUnit();
        walk(fence);
    }

    void along(double fromX, double fromY, double toX, double toY) {
        lowY = lattice.stepsY(Math.min(fromY, toY));
        highY = lattice.stepsY(Math.max(fromY, toY));
        if (highY - lowY < 1) {
            around((fromX + toX) / 2, (fromY + toY) / 2, Math.abs(toX - fromX) / 2, Math.abs(toY - fromY) / 2, ANY);
            return;
        }
        lowX = lattice.stepsX(fromY < toY ? fromX : toX);
        slope = (toX - fromX) / (toY - fromY);
        halfWidth = 0;
        walk(ANY);
    }

    private void walk(int fence) {
        wanted = fence;
        runs.size = 0;
        visit(root, 0, 0, Lattice.BITS);
    }

    /** The area is taken one step larger all round, which is far more than any rounding error. */
    private void visit(int cell, int column, int row, int cellShift) {
        if (Cell.leafFlag(cell) != 0) {
            gather(Cell.leafStart(cell));
        } else if (Cell.gridFlag(cell) != 0) {
            int bits = Cell.gridBits(cell);
            int shift = cellShift - bits;
            int last = (1 << bits) - 1;
            int lastRow = Math.min((Lattice.clamp(highY + 1) - row) >> shift, last);
            for (int up = Math.max((Lattice.clamp(lowY - 1) - row) >> shift, 0); up <= lastRow; up++) {
                int bottom = row + (up << shift);
                double enters = lowX + slope * Math.max(bottom - 1 - lowY, 0);
                double exits = lowX + slope * (Math.min(bottom + (1 << shift) + 1, highY) - lowY);
                int from = Math.max((Lattice.clamp(Math.min(enters, exits) - halfWidth - 1) - column) >> shift, 0);
                int to = Math.min((Lattice.clamp(Math.max(enters, exits) + halfWidth + 1) - column) >> shift, last);
                for (int right = from; right <= to; right++) {
                    int inner = cells[Cell.gridStart(cell) + (up << bits | right)];
                    if (Cell.gridFlag(inner) + Cell.leafFlag(inner) != 0) {
                        visit(inner, column + (right << shift), bottom, shift);
                    }
                }
            }
        }
    }

    private void gather(int leaf) {
        for (int at = leaf + 1; at < leaves[leaf]; ) {
            int entry = leaves[at++];
            for (boolean more = Cell.hasEdges(entry); more; at += 2) {
                int end = leaves[at + 1];
                more = end >= 0;
                if (wanted == ANY || wanted == Cell.entryFence(entry)) {
                    runs.add(leaves[at]);
                    runs.add(more ? end : ~end);
                    runs.add(Cell.entryFence(entry));
                }
            }
        }
    }
}
