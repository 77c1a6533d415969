package io.tracklight.studio.live;

import io.tracklight.operators.crs.Crs;
import io.tracklight.operators.crs.CrsException;
import io.tracklight.operators.crs.Reprojection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/** The way from one CRS to another. Safe for any thread. */
public final class Projection {
    public static final int WGS84 = 4326;

    private static final int KEPT = 64;
    private static final Map<List<Integer>, Projection> KNOWN = new ConcurrentHashMap<>();

    private final boolean fromDegrees;
    private final @Nullable Reprojection way;

    private Projection(int from, int to) {
        Crs source = Crs.ofEpsg(from);
        fromDegrees = source.isGeographic();
        way = from == to ? null : Reprojection.between(source, Crs.ofEpsg(to));
    }

    /**
     * By EPSG codes.
     *
     * @throws CrsException if one is unknown, or no way between them is
     */
    public static Projection between(int from, int to) {
        Projection known = KNOWN.get(List.of(from, to));
        if (known == null) {
            known = new Projection(from, to);
            if (KNOWN.size() >= KEPT) {
                KNOWN.clear();
            }
            KNOWN.put(List.of(from, to), known);
        }
        return known;
    }

    boolean isFromDegrees() {
        return fromDegrees;
    }

    /** Null where the place has no counterpart. */
    public @Nullable Place apply(@Nullable Place place) {
        if (place == null || (fromDegrees && !place.fitsDegrees())) {
            return null;
        } else if (way == null) {
            return place;
        }
        try {
            Geometry moved = place.geometry().copy();
            way.apply(moved);
            return Place.of(moved);
        } catch (CrsException beyondTheProjection) {
            return null;
        }
    }

    /** As {@link #apply}, for a projection to WGS 84. */
    public @Nullable Place onEarth(@Nullable Place place) {
        Place moved = apply(place);
        return moved != null && moved.fitsDegrees() ? moved : null;
    }
}
