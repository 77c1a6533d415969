package io.tracklight.operators.fence.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Builds the {@link Cell cells} of a {@link PointIndex}.
 *
 * <p>It sweeps each grid from its lower left, and carries along the polygons that hold the corner it is at: they change
 * only where an edge crosses the way to the next corner. No bounding box is used, so a wide one costs nothing.
 *
 * <p>Each square gets a budget of memory, takes the finest grid that fits, and shares the rest among its cells. So the
 * whole stays in proportion to the number of edges, however they cluster, overlap or stretch.
 */
final class CellBuilder {
    // Budgets are counted in 4-byte numbers. A small set of fences can afford much finer cells than a large one.
    private static final int BASE_BUDGET = 100_000;
    private static final int BUDGET_PER_EDGE = 6;
    private static final int BONUS_PER_EDGE = 64;
    private static final int MAX_BONUS = 2_000_000;

    /** Above this many edges a grid is kept coarse, to find where they cluster. */
    private static final int MANY_EDGES = 4096;

    private static final int EDGES_PER_COARSE_CELL = 8;
    private static final int MAX_CELLS_PER_PASSAGE = 32;
    /** This many edges are tested about as fast as one more grid is read. */
    private static final int FEW_EDGES = 3;

    /** Enough parts to keep the cores busy where the edges lie unevenly. */
    private static final int BANDS = 32;

    /** A square that is being divided into 2^bits cells a side, with its edges sorted into them. */
    private record Grid(Square square, int bits, EdgeBins bins, double budget) {
        int side() {
            return 1 << bits;
        }

        int shift() {
            return square.shift() - bits;
        }

        /** Where that cell's edges start. */
        int start(int cell) {
            return cell == 0 ? 0 : bins.ends()[cell - 1];
        }
    }

    private final Outlines outlines;
    private final Lattice lattice;
    private final double[] vertices;
    private final int[] polygonOfEdge;
    private final Ints cells = new Ints();
    private final Ints leaves = new Ints();
    private final List<EdgeBins> binsByDepth = new ArrayList<>();
    private final Ints merged = new Ints();

    private CellBuilder(Outlines outlines) {
        this.outlines = outlines;
        lattice = outlines.lattice;
        vertices = outlines.vertices;
        polygonOfEdge = outlines.polygonOfEdge;
    }

    static PointIndex build(Outlines outlines) {
        CellBuilder builder = new CellBuilder(outlines);
        Ints edges = outlines.edges;
        double budget = BASE_BUDGET
                + (double) BUDGET_PER_EDGE * edges.size
                + Math.min((double) BONUS_PER_EDGE * edges.size, MAX_BONUS);
        int root = builder.cell(new Square(0, 0, Lattice.BITS), edges.values, 0, edges.size, new Ints(), budget, 0);
        return new PointIndex(
                outlines.lattice, outlines.vertices, root, builder.cells.toArray(), builder.leaves.toArray());
    }

    /** The cell for a square that those edges pass through, and whose corner the {@code holding} polygons hold. */
    private int cell(Square square, int[] edges, int from, int to, Ints holding, double budget, int depth) {
        int bits = gridBits(square, edges, from, to, holding.size, budget);
        if (bits < Cell.MIN_GRID_BITS) {
            return leaf(edges, from, to, holding);
        }
        while (depth >= binsByDepth.size()) {
            binsByDepth.add(new EdgeBins(vertices, lattice));
        }
        EdgeBins bins = binsByDepth.get(depth);
        bins.fill(square, bits, edges, from, to);
        Grid grid = new Grid(square, bits, bins, budget - (1 << (2 * bits)));
        int start = cells.extend(1 << (2 * bits));
        if (depth == 0) {
            fillOnEveryCore(grid, start, holding);
        } else {
            fillRows(grid, 0, grid.side(), start, holding, depth);
        }
        return Cell.grid(start, bits);
    }

    /** The finest grid that the budget allows, going by the length of the edges. */
    private int gridBits(Square square, int[] edges, int from, int to, int holding, double budget) {
        int count = to - from;
        if (count <= FEW_EDGES || cost(Cell.MIN_GRID_BITS, count, count / 4.0, holding) > budget) {
            return 0;
        }
        double side = lattice.step() * (1 << square.shift());
        double length = 0;
        for (int i = from; i < to; i++) {
            length += span(edges[i], side);
        }
        length /= side;
        int bits = Math.min(Cell.MAX_GRID_BITS, square.shift());
        while (bits > 0 && (cost(bits, count, length, holding) > budget || isWasteful(bits, count, length))) {
            bits--;
        }
        return bits;
    }

    /** Whether the budget is better spent one level down, where it is known in which cells the edges cluster. */
    private static boolean isWasteful(int bits, int edges, double length) {
        int cellCount = 1 << (2 * bits);
        return edges > MANY_EDGES
                ? cellCount > edges / EDGES_PER_COARSE_CELL
                : cellCount > MAX_CELLS_PER_PASSAGE * passages(bits, edges, length);
    }

    /** About how often an edge passes through a cell. */
    private static double passages(int bits, int edges, double length) {
        return edges + length * (1 << bits);
    }

    /** The edge's width plus its height, each cut to the side of the square. */
    private double span(int edge, double side) {
        double width = Math.abs(vertices[2 * edge + 2] - vertices[2 * edge]);
        double height = Math.abs(vertices[2 * edge + 3] - vertices[2 * edge + 1]);
        return (width < side ? width : side) + (height < side ? height : side);
    }

    /** About how much a grid and its leaves take, for edges that together are {@code length} sides long. */
    private static double cost(int bits, int edges, double length, int holding) {
        double cellCount = 1 << (2 * bits);
        double passages = passages(bits, edges, length);
        // Each polygon that comes to overlap has its edges across the square, so their length bounds the overlap.
        double overlap = holding + length / 8;
        return cellCount + 2 * passages + (passages < cellCount ? passages : cellCount) * overlap;
    }

    /** Gives bands of rows to builders of their own, and takes over what they make. */
    private void fillOnEveryCore(Grid grid, int start, Ints holdingCorner) {
        int rows = Math.max(Cell.MIN_GRID_SIDE, grid.side() / BANDS);
        int bandCells = rows * grid.side();
        CellBuilder[] bands = new CellBuilder[grid.side() / rows];
        Arrays.parallelSetAll(bands, number -> {
            CellBuilder band = new CellBuilder(outlines);
            band.cells.extend(bandCells);
            band.fillRows(grid, number * rows, (number + 1) * rows, -number * bandCells, holdingCorner, 0);
            return band;
        });
        cells.reserve(
                Stream.of(bands).mapToInt(band -> band.cells.size - bandCells).reduce(0, Math::addExact));
        leaves.reserve(Stream.of(bands).mapToInt(band -> band.leaves.size).reduce(0, Math::addExact));
        for (int number = 0; number < bands.length; number++) {
            takeOver(bands[number], bandCells, start + number * bandCells);
        }
    }

    /** Copies a band's own cells, which come first, to that place, and all that lies beneath them to the end. */
    private void takeOver(CellBuilder band, int ownCells, int place) {
        int cellsBy = cells.extend(band.cells.size - ownCells) - ownCells;
        int leavesBy = leaves.extend(band.leaves.size);
        for (int i = 0; i < band.cells.size; i++) {
            cells.values[i + (i < ownCells ? place : cellsBy)] = Cell.moved(band.cells.values[i], cellsBy, leavesBy);
        }
        System.arraycopy(band.leaves.values, 0, leaves.values, leavesBy, band.leaves.size);
        for (int leaf = leavesBy; leaf < leaves.size; leaf = leaves.values[leaf]) {
            leaves.values[leaf] += leavesBy;
        }
    }

    /** Makes the cells of those rows, where {@code start} is the place of the grid's first cell. */
    private void fillRows(Grid grid, int firstRow, int endRow, int start, Ints holdingCorner, int depth) {
        Ints holdingRowStart = new Ints();
        holdingRowStart.copy(holdingCorner);
        Ints holding = new Ints();
        double left = lattice.x(grid.square.column());
        for (int up = 0; up < endRow; up++) {
            int row = grid.square.row() + (up << grid.shift());
            int first = up << grid.bits;
            if (up >= firstRow) {
                holding.copy(holdingRowStart);
                fillRow(grid, first, row, start, holding, depth);
            }
            double top = lattice.y(row + (1 << grid.shift()));
            move(
                    holdingRowStart,
                    grid.bins.edges(),
                    grid.start(first),
                    grid.start(first + 1),
                    left,
                    lattice.y(row),
                    left,
                    top);
        }
    }

    private void fillRow(Grid grid, int rowStart, int row, int start, Ints holding, int depth) {
        // Positions are dense where edges are, but a cell with a few long edges needs its share too.
        double budgetPerCell = 0.25 * grid.budget / grid.bins.occupied();
        double budgetPerEdge = 0.75 * grid.budget / grid.bins.total();
        int[] edges = grid.bins.edges();
        int[] ends = grid.bins.ends();
        int shift = grid.shift();
        int rowEnd = rowStart + grid.side();
        double y = lattice.y(row);
        int from = grid.start(rowStart);
        for (int cell = rowStart; cell < rowEnd; ) {
            int to = ends[cell];
            if (to == from) {
                cell = fillRun(start, cell, rowEnd, ends, leaf(edges, from, to, holding));
                continue;
            }
            int column = grid.square.column() + ((cell - rowStart) << shift);
            double share = budgetPerCell + budgetPerEdge * (to - from);
            int made = cell(new Square(column, row, shift), edges, from, to, holding, share, depth + 1);
            cells.values[start + cell++] = made;
            move(holding, edges, from, to, lattice.x(column), y, lattice.x(column + (1 << shift)), y);
            from = to;
        }
    }

    /** Gives one value to the cells with no edges that follow in a row, and returns the cell after them. */
    private int fillRun(int gridStart, int first, int rowEnd, int[] ends, int value) {
        int cell = first;
        while (cell < rowEnd && ends[cell] == ends[first]) {
            cells.values[gridStart + cell++] = value;
        }
        return cell;
    }

    /** Turns the polygons that hold p into those that hold q, given all edges near the way between them. */
    private void move(Ints holding, int[] edges, int from, int to, double px, double py, double qx, double qy) {
        merged.size = 0;
        int kept = 0;
        for (int i = from; i < to; ) {
            int polygon = polygonOfEdge[edges[i]];
            int crossings = 0;
            for (; i < to && polygonOfEdge[edges[i]] == polygon; i++) {
                crossings += Edges.crossings(vertices, edges[i], px, py, qx, qy);
            }
            if (crossings % 2 == 0) {
                continue;
            }
            while (kept < holding.size && holding.values[kept] < polygon) {
                merged.add(holding.values[kept++]);
            }
            if (kept < holding.size && holding.values[kept] == polygon) {
                kept++;
            } else {
                merged.add(polygon);
            }
        }
        if (kept > 0 || merged.size > 0) {
            while (kept < holding.size) {
                merged.add(holding.values[kept++]);
            }
            holding.copy(merged);
        }
    }

    private int leaf(int[] edges, int from, int to, Ints holding) {
        if (from == to && holding.size <= 1) {
            return holding.size == 0 ? Cell.OUTSIDE : Cell.inFence(outlines.fence(holding.values[0]));
        }
        int start = leaves.extend(1);
        int next = from;
        int held = 0;
        while (next < to || held < holding.size) {
            int nextEdged = next < to ? polygonOfEdge[edges[next]] : Integer.MAX_VALUE;
            int nextHolding = held < holding.size ? holding.values[held] : Integer.MAX_VALUE;
            int polygon = Math.min(nextEdged, nextHolding);
            leaves.add(Cell.entry(outlines.fence(polygon), polygon == nextHolding, polygon == nextEdged));
            if (polygon == nextHolding) {
                held++;
            }
            if (polygon == nextEdged) {
                next = addRuns(edges, next, to, polygon);
            }
        }
        leaves.values[start] = leaves.size;
        return Cell.leaf(start);
    }

    /** Writes the polygon's edges, and returns where the next polygon's start. */
    private int addRuns(int[] edges, int from, int to, int polygon) {
        int next = from;
        while (next < to && polygonOfEdge[edges[next]] == polygon) {
            int end = edges[next];
            leaves.add(end);
            for (; next < to && edges[next] == end; next++) {
                end++;
            }
            leaves.add(end);
        }
        leaves.values[leaves.size - 1] ^= -1;
        return next;
    }
}
