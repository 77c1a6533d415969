package io.tracklight.studio.live;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;

/** A region that is asked about many places. The boundary is part of it. For one thread at a time. */
public final class Area {
    private final Envelope bounds;
    private final boolean isBox;
    private final RelateNG relate;

    public Area(Geometry geometry) {
        bounds = geometry.getEnvelopeInternal();
        isBox = geometry.isRectangle();
        relate = RelateNG.prepare(geometry);
    }

    /** A box in degrees, as a geometry. One whose west is east of its east spans the antimeridian. */
    public static Geometry box(double west, double south, double east, double north) {
        GeometryFactory factory = new GeometryFactory();
        if (west <= east) {
            return factory.toGeometry(new Envelope(west, east, south, north));
        }
        return factory.buildGeometry(
                List.of(box(west, south, Math.max(west, 180), north), box(Math.min(east, -180), south, east, north)));
    }

    Envelope bounds() {
        return bounds;
    }

    public boolean touches(@Nullable Place place) {
        return place != null
                && place.nears(bounds)
                && ((isBox && place.shape() == null)
                        || relate.evaluate(place.geometry(), RelatePredicate.intersects()));
    }
}
