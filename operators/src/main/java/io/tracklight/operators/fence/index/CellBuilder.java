package io.tracklight.operators.fence.index;

import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.Polygon;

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

    private final Polygons polygons;
    private final Lattice lattice;
    private final double[] vertices;
    private final int[] polygonOfEdge;
    private final Ints allEdges = new Ints();
    private final Ints cells = new Ints();
    private final Ints leaves = new Ints();
    private final List<EdgeBins> binsByDepth = new ArrayList<>();
    private final Ints merged = new Ints();
    private int vertexCount;

    CellBuilder(Polygons polygons) {
        this.polygons = polygons;
        lattice = Lattice.around(polygons.bounds());
        int points = 0;
        for (int polygon = 0; polygon < polygons.size(); polygon++) {
            points = Math.addExact(points, polygons.get(polygon).getNumPoints());
        }
        vertices = new double[Math.multiplyExact(points, 2)];
        polygonOfEdge = new int[points];
        allEdges.values = new int[points];
        for (int number = 0; number < polygons.size(); number++) {
            Polygon polygon = polygons.get(number);
            addRing(polygon.getExteriorRing().getCoordinateSequence(), number);
            for (int hole = 0; hole < polygon.getNumInteriorRing(); hole++) {
                addRing(polygon.getInteriorRingN(hole).getCoordinateSequence(), number);
            }
        }
    }

    private void addRing(CoordinateSequence ring, int polygon) {
        for (int i = 0; i < ring.size(); i++) {
            double x = ring.getX(i);
            double y = ring.getY(i);
            if (i > 0) {
                if (x == vertices[2 * vertexCount - 2] && y == vertices[2 * vertexCount - 1]) {
                    continue;
                }
                polygonOfEdge[vertexCount - 1] = polygon;
                allEdges.add(vertexCount - 1);
            }
            vertices[2 * vertexCount] = x;
            vertices[2 * vertexCount + 1] = y;
            vertexCount++;
        }
    }

    PointIndex build() {
        double edges = allEdges.size;
        double budget = BASE_BUDGET + BUDGET_PER_EDGE * edges + Math.min(BONUS_PER_EDGE * edges, MAX_BONUS);
        int root = cell(new Square(0, 0, Lattice.BITS), allEdges.values, 0, allEdges.size, new Ints(), budget, 0);
        return new PointIndex(lattice, vertices, root, cells.toArray(), leaves.toArray());
    }

    /** The cell for a square that those edges pass through, and whose corner the {@code holding} polygons hold. */
    private int cell(Square square, int[] edges, int from, int to, Ints holding, double budget, int depth) {
        int bits = gridBits(square, edges, from, to, holding.size, budget);
        if (bits < Cell.MIN_GRID_BITS) {
            return leaf(edges, from, to, holding);
        }
        if (depth == binsByDepth.size()) {
            binsByDepth.add(new EdgeBins(vertices, lattice));
        }
        EdgeBins bins = binsByDepth.get(depth);
        bins.fill(square, bits, edges, from, to);
        return grid(square, bits, bins, holding, budget - (1 << (2 * bits)), depth);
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

    private int grid(Square square, int bits, EdgeBins bins, Ints holdingCorner, double budget, int depth) {
        int start = cells.extend(1 << (2 * bits));
        int shift = square.shift() - bits;
        // Positions are dense where edges are, but a cell with a few long edges needs its share too.
        double budgetPerCell = 0.25 * budget / bins.occupied();
        double budgetPerEdge = 0.75 * budget / bins.total();
        int[] edges = bins.edges();
        int[] ends = bins.ends();
        Ints holdingRowStart = new Ints();
        holdingRowStart.copy(holdingCorner);
        Ints holding = new Ints();
        int from = 0;
        for (int cell = 0; cell < 1 << (2 * bits); ) {
            int row = square.row() + (cell >> bits << shift);
            int rowStart = cell;
            int rowEnd = cell + (1 << bits);
            double y = lattice.y(row);
            holding.copy(holdingRowStart);
            double left = lattice.x(square.column());
            move(holdingRowStart, edges, from, ends[cell], left, y, left, lattice.y(row + (1 << shift)));
            while (cell < rowEnd) {
                int to = ends[cell];
                if (to == from) {
                    cell = fillRun(start, cell, rowEnd, ends, leaf(edges, from, to, holding));
                    continue;
                }
                int column = square.column() + ((cell - rowStart) << shift);
                double share = budgetPerCell + budgetPerEdge * (to - from);
                int made = cell(new Square(column, row, shift), edges, from, to, holding, share, depth + 1);
                cells.values[start + cell++] = made;
                move(holding, edges, from, to, lattice.x(column), y, lattice.x(column + (1 << shift)), y);
                from = to;
            }
        }
        return Cell.grid(start, bits);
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
            return holding.size == 0 ? Cell.OUTSIDE : Cell.inFence(polygons.fence(holding.values[0]));
        }
        int start = leaves.extend(1);
        int next = from;
        int held = 0;
        while (next < to || held < holding.size) {
            int nextEdged = next < to ? polygonOfEdge[edges[next]] : Integer.MAX_VALUE;
            int nextHolding = held < holding.size ? holding.values[held] : Integer.MAX_VALUE;
            int polygon = Math.min(nextEdged, nextHolding);
            leaves.add(Cell.entry(polygons.fence(polygon), polygon == nextHolding, polygon == nextEdged));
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
