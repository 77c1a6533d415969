package io.tracklight.operators.fence.index;

import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.Polygon;

/** The {@link Edges edges} of all polygons in flat arrays, without those of no length. */
final class Outlines {
    final Lattice lattice;
    final double[] vertices;
    final int[] polygonOfEdge;
    final Ints edges = new Ints();

    private final Polygons polygons;
    private int vertexCount;

    Outlines(Polygons polygons) {
        this.polygons = polygons;
        lattice = Lattice.around(polygons.bounds());
        int points = 0;
        for (int polygon = 0; polygon < polygons.size(); polygon++) {
            points = Math.addExact(points, polygons.get(polygon).getNumPoints());
        }
        vertices = new double[Math.multiplyExact(points, 2)];
        polygonOfEdge = new int[points];
        edges.reserve(points);
        for (int number = 0; number < polygons.size(); number++) {
            Polygon polygon = polygons.get(number);
            addRing(polygon.getExteriorRing().getCoordinateSequence(), number);
            for (int hole = 0; hole < polygon.getNumInteriorRing(); hole++) {
                addRing(polygon.getInteriorRingN(hole).getCoordinateSequence(), number);
            }
        }
    }

    int fence(int polygon) {
        return polygons.fence(polygon);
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
                edges.add(vertexCount - 1);
            }
            vertices[2 * vertexCount] = x;
            vertices[2 * vertexCount + 1] = y;
            vertexCount++;
        }
    }
}
