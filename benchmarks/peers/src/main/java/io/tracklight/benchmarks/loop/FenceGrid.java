package io.tracklight.benchmarks.loop;

import io.tracklight.benchmarks.job.Fence;
import io.tracklight.benchmarks.job.Region;
import java.util.BitSet;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.util.LinearComponentExtracter;

/** Finds fences in a grid of 1/64° cells over the {@link Region}, and asks JTS only where an edge touches the cell. */
final class FenceGrid {
    private static final int CELLS_PER_DEGREE = 64;
    private static final int COLUMNS = Region.WIDTH * CELLS_PER_DEGREE;
    private static final int ROWS = Region.HEIGHT * CELLS_PER_DEGREE;

    /** In degrees; far more than the rounding error of a point along an edge. */
    private static final double MARGIN = 1e-9;

    private final List<Fence> fences;
    private final FenceSets sets = new FenceSets();

    /** For each cell, the set of fences that cover all of it, and the complements of those that need a test. */
    private final char[] cells = new char[COLUMNS * ROWS];

    private final BitSet needsTest = new BitSet();
    private final Coordinate point = new Coordinate();

    FenceGrid(List<Fence> fences) {
        this.fences = fences;
        for (int number = 0; number < fences.size(); number++) {
            paint(number);
        }
    }

    /** The set of fences that cover the point. */
    int find(double x, double y) {
        int cell = cells[row(y) * COLUMNS + column(x)];
        if (!needsTest.get(cell)) {
            return cell;
        }
        int found = FenceSets.EMPTY;
        for (int entry : sets.members(cell)) {
            if (entry >= 0) {
                found = sets.with(found, entry);
            } else if (covers(~entry, x, y)) {
                found = sets.with(found, ~entry);
            }
        }
        return found;
    }

    /** Fence numbers in ascending order. */
    int[] members(int set) {
        return sets.members(set);
    }

    private void paint(int number) {
        Envelope box = fences.get(number).area().getEnvelopeInternal();
        int firstRow = row(box.getMinY() - MARGIN);
        BitSet edges = edgeCells(fences.get(number), firstRow);
        for (int row = firstRow; row <= row(box.getMaxY() + MARGIN); row++) {
            // Between two edge cells of a row, one test answers for every cell.
            boolean known = false;
            boolean inside = false;
            for (int column = column(box.getMinX() - MARGIN); column <= column(box.getMaxX() + MARGIN); column++) {
                int cell = row * COLUMNS + column;
                if (edges.get(cell - firstRow * COLUMNS)) {
                    add(cell, ~number);
                    known = false;
                    continue;
                }
                if (!known) {
                    inside = covers(number, centre(Region.WEST, column), centre(Region.SOUTH, row));
                    known = true;
                }
                if (inside) {
                    add(cell, number);
                }
            }
        }
    }

    private static BitSet edgeCells(Fence fence, int firstRow) {
        BitSet edges = new BitSet();
        for (Object ring : LinearComponentExtracter.getLines(fence.area())) {
            Coordinate[] vertices = ((LineString) ring).getCoordinates();
            for (int i = 1; i < vertices.length; i++) {
                Coordinate from = vertices[i - 1];
                int pieces = 1 + (int) (from.distance(vertices[i]) * CELLS_PER_DEGREE * 4);
                double dx = (vertices[i].x - from.x) / pieces;
                double dy = (vertices[i].y - from.y) / pieces;
                for (int piece = 0; piece < pieces; piece++) {
                    double x = from.x + dx * piece;
                    double y = from.y + dy * piece;
                    int west = column(Math.min(x, x + dx) - MARGIN);
                    int east = column(Math.max(x, x + dx) + MARGIN);
                    int south = Math.max(firstRow, row(Math.min(y, y + dy) - MARGIN));
                    for (int row = south; row <= row(Math.max(y, y + dy) + MARGIN); row++) {
                        edges.set((row - firstRow) * COLUMNS + west, (row - firstRow) * COLUMNS + east + 1);
                    }
                }
            }
        }
        return edges;
    }

    private void add(int cell, int entry) {
        int set = sets.with(cells[cell], entry);
        if (set > Character.MAX_VALUE) {
            throw new IllegalArgumentException("too many fences for a grid of 16-bit cells");
        }
        if (entry < 0 || needsTest.get(cells[cell])) {
            needsTest.set(set);
        }
        cells[cell] = (char) set;
    }

    private boolean covers(int number, double x, double y) {
        point.x = x;
        point.y = y;
        return fences.get(number).covers(point);
    }

    private static double centre(int origin, int cell) {
        return origin + (cell + 0.5) / CELLS_PER_DEGREE;
    }

    private static int column(double x) {
        return Math.max(0, Math.min(COLUMNS - 1, (int) ((x - Region.WEST) * CELLS_PER_DEGREE)));
    }

    private static int row(double y) {
        return Math.max(0, Math.min(ROWS - 1, (int) ((y - Region.SOUTH) * CELLS_PER_DEGREE)));
    }
}
