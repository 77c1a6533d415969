package io.tracklight.operators.fence;

import io.tracklight.data.Schema;
import io.tracklight.model.Settings;
import io.tracklight.node.PlanContext;
import io.tracklight.operators.crs.CrsRange;
import io.tracklight.operators.fence.index.PointIndex;
import io.tracklight.operators.fence.index.ShapeIndex;
import io.tracklight.operators.fence.source.Fence;
import io.tracklight.operators.fence.source.FenceLoader;
import io.tracklight.operators.fence.source.FenceSet;
import java.util.List;
import org.locationtech.jts.geom.Geometry;

/** A node's input with its fences, as all its tasks in a worker share them. Only the index that is used gets built. */
record FencedStream(Schema schema, CrsRange range, FenceSet fences, Lazy<PointIndex> points, Lazy<ShapeIndex> shapes) {
    static FencedStream plan(Settings settings, Schema input, PlanContext context) {
        if (!input.hasPosition()) {
            context.diagnostics()
                    .error(
                            settings.span(),
                            "a geofence needs a position, and the records that reach it have none",
                            "name the coordinates with `xFieldName` and `yFieldName` in the receiver's `metadata`,"
                                    + " and give it a `featureType` other than `TABULAR`");
        }
        CrsRange range = CrsRange.of(input.epsg(), settings.span(), context);
        FenceSet fences = FenceLoader.load(settings, input.epsg(), context);
        List<Geometry> shapes = fences.fences().stream().map(Fence::shape).toList();
        return new FencedStream(
                input, range, fences, new Lazy<>(() -> PointIndex.of(shapes)), new Lazy<>(() -> ShapeIndex.of(shapes)));
    }
}
