package io.tracklight.operators.fence;

import io.tracklight.operators.fence.index.PointIndex;
import io.tracklight.operators.fence.index.ShapeIndex;
import io.tracklight.operators.fence.source.Fence;
import java.util.Collection;
import java.util.List;
import org.locationtech.jts.geom.Geometry;

/** One set of fences, as all tasks of a node in a worker share it. Only the indexes that are used get built. */
record Fences(List<Fence> all, Lazy<FenceCatalog> catalog, Lazy<PointIndex> points, Lazy<ShapeIndex> shapes) {
    /** Takes them in the order of their IDs. */
    static Fences of(Collection<Fence> fences, FenceAttributes attributes) {
        List<Fence> all = List.copyOf(fences);
        List<Geometry> shapes = all.stream().map(Fence::shape).toList();
        return new Fences(
                all,
                new Lazy<>(() -> FenceCatalog.of(all, attributes)),
                new Lazy<>(() -> PointIndex.of(shapes)),
                new Lazy<>(() -> ShapeIndex.of(shapes)));
    }
}
