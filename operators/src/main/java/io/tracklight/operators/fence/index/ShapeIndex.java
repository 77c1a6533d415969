package io.tracklight.operators.fence.index;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.prep.PreparedGeometry;
import org.locationtech.jts.geom.prep.PreparedGeometryFactory;
import org.locationtech.jts.index.strtree.STRtree;

/** Tells which fences a line or region touches, if only at a point. Any number of threads can share one. */
public final class ShapeIndex {
    /** JTS indexes a prepared polygon's edges when it is first asked, so those that nothing comes near cost little. */
    private record Part(int fence, PreparedGeometry polygon) {}

    private final STRtree parts = new STRtree();

    private ShapeIndex(Polygons polygons) {
        for (int i = 0; i < polygons.size(); i++) {
            Geometry polygon = polygons.get(i);
            parts.insert(
                    polygon.getEnvelopeInternal(),
                    new Part(polygons.fence(i), PreparedGeometryFactory.prepare(polygon)));
        }
        parts.build();
    }

    /** Indexes the polygons of those shapes. A fence's number is its place in the list. */
    public static ShapeIndex of(List<? extends Geometry> shapes) {
        return new ShapeIndex(new Polygons(shapes));
    }

    /** Finds the fences of the first {@code count} geometries; a null is in none. */
    public void locate(@Nullable Object[] geometries, int count, Hits hits) {
        hits.reset(count);
        Ints touched = new Ints();
        for (int row = 0; row < count; row++) {
            touched.size = 0;
            if (geometries[row] instanceof Geometry geometry) {
                parts.query(geometry.getEnvelopeInternal(), item -> {
                    if (item instanceof Part part && part.polygon().intersects(geometry)) {
                        touched.add(part.fence());
                    }
                });
            }
            Arrays.sort(touched.values, 0, touched.size);
            hits.open(row);
            for (int i = 0; i < touched.size; i++) {
                hits.add(row, touched.values[i], 1);
            }
        }
    }
}
