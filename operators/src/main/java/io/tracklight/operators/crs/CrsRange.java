package io.tracklight.operators.crs;

import io.tracklight.data.Batch;
import io.tracklight.model.Span;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Rejects;
import java.math.BigDecimal;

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

    /** Sends a record whose position this range does not contain to the dead letters, with the likely cause. */
    public void reject(Batch batch, int row, double x, double y, int epsg, Rejects rejects) {
        if (Double.isNaN(x) || Double.isNaN(y)) {
            rejects.reject(batch, row, "no position", "");
            return;
        }
        String reason = "position out of range";
        if (isGeographic()) {
            reason = contains(x, 0) ? "latitude out of range" : "longitude out of range";
        }
        String detail = "x " + plain(x) + ", y " + plain(y) + " in EPSG:" + epsg;
        if (contains(y, x)) {
            detail += "; are x and y swapped? `xFieldName` must name the longitude";
        } else if (isGeographic() && Math.min(Math.abs(x), Math.abs(y)) > 1000) {
            detail += "; these are not degrees: check `epsg` in the receiver's `metadata`";
        }
        rejects.reject(batch, row, reason, detail);
    }

    private static String plain(double number) {
        return Math.abs(number) < 1e15
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : Double.toString(number);
    }
}
