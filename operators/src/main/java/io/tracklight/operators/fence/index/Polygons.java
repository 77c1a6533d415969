package io.tracklight.operators.fence.index;

import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.Polygon;

/**
 * The polygons of all fences, in fence order. Each is indexed on its own, so those of one fence may overlap, or lie a
 * world apart.
 */
final class Polygons {
    private final List<Polygon> polygons = new ArrayList<>();
    private final Ints fences = new Ints();

    Polygons(List<? extends Geometry> shapes) {
        for (int fence = 0; fence < shapes.size(); fence++) {
            collect(shapes.get(fence), fence);
        }
    }

    private void collect(Geometry shape, int fence) {
        if (shape instanceof GeometryCollection) {
            for (int part = 0; part < shape.getNumGeometries(); part++) {
                collect(shape.getGeometryN(part), fence);
            }
        } else if (shape instanceof Polygon polygon && !polygon.isEmpty()) {
            polygons.add(polygon);
            fences.add(fence);
        }
    }

    int size() {
        return polygons.size();
    }

    Polygon get(int polygon) {
        return polygons.get(polygon);
    }

    int fence(int polygon) {
        return fences.values[polygon];
    }

    Envelope bounds() {
        Envelope bounds = new Envelope();
        for (Polygon polygon : polygons) {
            bounds.expandToInclude(polygon.getEnvelopeInternal());
        }
        return bounds;
    }
}
