package io.tracklight.operators.fence.index;

import java.util.Arrays;

/** Sorts edges into the cells of a grid that they pass through or very near, keeping their order within a cell. */
final class EdgeBins {
    private final double[] vertices;
    private final Lattice lattice;
    private final Ints edges = new Ints();
    /** Where each cell's edges end. */
    private final Ints ends = new Ints();

    private int bits;
    private double originX;
    private double originY;
    private double cellsPerUnit;
    private double margin;
    private int occupied;

    EdgeBins(double[] vertices, Lattice lattice) {
        this.vertices = vertices;
        this.lattice = lattice;
    }

    /** Divides the square into 2^gridBits cells a side, and files those of the candidates. */
    void fill(Square square, int gridBits, int[] candidates, int from, int to) {
        bits = gridBits;
        double cellsPerStep = 1.0 / (1 << (square.shift() - bits));
        originX = lattice.x(square.column());
        originY = lattice.y(square.row());
        cellsPerUnit = lattice.stepsPerUnit() * cellsPerStep;
        margin = Lattice.MARGIN * cellsPerStep;
        ends.size = 0;
        ends.extend(1 << (2 * bits));
        Arrays.fill(ends.values, 0, ends.size, 0);
        for (int i = from; i < to; i++) {
            trace(candidates[i], false);
        }
        edges.size = 0;
        edges.extend(countsToStarts());
        for (int i = from; i < to; i++) {
            trace(candidates[i], true);
        }
    }

    int[] edges() {
        return edges.values;
    }

    /** Where each cell's edges end in {@link #edges}, and the next one's start. */
    int[] ends() {
        return ends.values;
    }

    /** The edges of all cells together. */
    int total() {
        return edges.size;
    }

    /** How many cells have an edge. */
    int occupied() {
        return occupied;
    }

    private int countsToStarts() {
        int[] counts = ends.values;
        int total = 0;
        int nonEmpty = 0;
        for (int cell = 0, cells = ends.size; cell < cells; cell++) {
            int count = counts[cell];
            counts[cell] = total;
            total += count;
            nonEmpty += -count >>> 31;
        }
        occupied = nonEmpty;
        return total;
    }

    /** Counts the edge in each of its cells, and stores it there if told to. */
    private void trace(int edge, boolean store) {
        int low = vertices[2 * edge + 1] <= vertices[2 * edge + 3] ? edge : edge + 1;
        int high = 2 * edge + 1 - low;
        double lowX = (vertices[2 * low] - originX) * cellsPerUnit;
        double lowY = (vertices[2 * low + 1] - originY) * cellsPerUnit;
        double highX = (vertices[2 * high] - originX) * cellsPerUnit;
        double highY = (vertices[2 * high + 1] - originY) * cellsPerUnit;
        int lastRow = clamp(highY + margin);
        int[] next = ends.values;
        for (int row = clamp(lowY - margin); row <= lastRow; row++) {
            double bottom = row - margin;
            double top = row + 1 + margin;
            if (bottom > highY || top < lowY) {
                continue;
            }
            double enters = bottom <= lowY ? lowX : lowX + (highX - lowX) * ((bottom - lowY) / (highY - lowY));
            double leaves = top >= highY ? highX : lowX + (highX - lowX) * ((top - lowY) / (highY - lowY));
            int first = row << bits | clamp((enters < leaves ? enters : leaves) - margin);
            int last = row << bits | clamp((enters < leaves ? leaves : enters) + margin);
            for (int cell = first; cell <= last; cell++) {
                int at = next[cell]++;
                if (store) {
                    edges.values[at] = edge;
                }
            }
        }
    }

    private int clamp(double cells) {
        return Math.min(Math.max((int) cells, 0), (1 << bits) - 1);
    }
}
