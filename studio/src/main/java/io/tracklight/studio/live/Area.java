package io.tracklight.studio.live;

import java.util.Arrays;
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

    /**
     * A box in degrees: west, south, east and north, perhaps with a height after south and after north, which is passed
     * over. One whose west is east of its east spans the antimeridian.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public static Geometry box(double[] numbers) {
        int half = numbers.length / 2;
        if ((numbers.length != 4 && numbers.length != 6)
                || !Arrays.stream(numbers).allMatch(Double::isFinite)) {
            throw new IllegalArgumentException("a box must be four numbers: west, south, east and north");
        } else if (numbers[1] > numbers[half + 1]) {
            throw new IllegalArgumentException("a box must have its south before its north");
        }
        return box(numbers[0], numbers[1], numbers[half], numbers[half + 1]);
    }

    private static Geometry box(double west, double south, double east, double north) {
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
