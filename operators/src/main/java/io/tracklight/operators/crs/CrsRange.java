package io.tracklight.operators.crs;

import io.tracklight.model.Span;
import io.tracklight.node.PlanContext;

/** The positions that a stream in some CRS can have. */
public final class CrsRange {
    private static final CrsRange DEGREES = new CrsRange(true, 180, 90);
    /** Data often lies far beyond a projection's area of use, so this stops only what no map of the earth can hold. */
    private static final CrsRange PROJECTED = new CrsRange(false, 1e9, 1e9);

    private final boolean geographic;
    private final double maxX;
    private final double maxY;

    private CrsRange(boolean geographic, double maxX, double maxY) {
        this.geographic = geographic;
        this.maxX = maxX;
        this.maxY = maxY;
    }

    /**
     * The range of a CRS.
     *
     * @throws CrsException if the code is unknown
     */
    public static CrsRange of(int epsg) {
        return Crs.ofEpsg(epsg).isGeographic() ? DEGREES : PROJECTED;
    }

    /** As {@link #of(int)}; an unknown code is reported at the span, and ends the planning. */
    public static CrsRange of(int epsg, Span span, PlanContext context) {
        try {
            return of(epsg);
        } catch (CrsException e) {
            throw context.refuse(span, String.valueOf(e.getMessage()), "correct `epsg` in the receiver's `metadata`");
        }
    }

    /** False for NaN too. */
    public boolean contains(double x, double y) {
        return Math.abs(x) <= maxX && Math.abs(y) <= maxY;
    }

    /** Whether x and y are longitude and latitude. */
    public boolean isGeographic() {
        return geographic;
    }
}
