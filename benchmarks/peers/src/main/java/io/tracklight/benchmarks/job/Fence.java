package io.tracklight.benchmarks.job;

import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Location;

/** A named area. Its locator builds its index on first use and is safe to share between threads. */
public record Fence(String id, String name, Geometry area, IndexedPointInAreaLocator locator) {
    public static final String ID_PROPERTY = "GEO_ID";
    public static final String NAME_PROPERTY = "NAME";

    /** The boundary is inside. */
    public boolean covers(Coordinate point) {
        return locator.locate(point) != Location.EXTERIOR;
    }
}
