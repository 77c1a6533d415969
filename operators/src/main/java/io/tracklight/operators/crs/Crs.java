package io.tracklight.operators.crs;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A CRS, given by its EPSG code or by well-known text. WGS 84 and Web Mercator are known here; any other is looked up
 * on first use in the EPSG registry, which takes seconds to load.
 */
public final class Crs {
    public static final Crs WGS84 = new Crs(4326, null);
    public static final Crs WEB_MERCATOR = new Crs(3857, null);

    private final int epsg;
    private final @Nullable String wkt;

    private Crs(int epsg, @Nullable String wkt) {
        this.epsg = epsg;
        this.wkt = wkt;
    }

    public static Crs ofEpsg(int code) {
        return switch (code) {
            case 4326 -> WGS84;
            // The codes that Google and ESRI used before EPSG had one.
            case 3857, 900913, 102100 -> WEB_MERCATOR;
            default -> new Crs(code, null);
        };
    }

    /** From OGC's or ESRI's well-known text, as in a {@code .prj} file. */
    public static Crs ofWkt(String wkt) {
        String plain = wkt.replaceAll("[\\s_]", "").toLowerCase(Locale.ROOT);
        Matcher code = Pattern.compile("(?:authority|id)\\[\"epsg\",\"?(\\d{1,9})\"?]]$")
                .matcher(plain);
        if (code.find()) {
            return ofEpsg(Integer.parseInt(code.group(1)));
        }
        String wgs84 = "geogcs\\[\"[^\"]*\",datum\\[\"d?wgs(19)?84\",spheroid\\[[^]]*]],"
                + "primem\\[\"greenwich\",0(\\.0*)?],unit\\[\"degree\",[\\d.]*]]";
        String mercator = "projcs\\[\"[^\"]*\"," + wgs84 + ",projection\\[\"mercatorauxiliarysphere\"],"
                + "(parameter\\[\"[^\"]*\",0(\\.0*)?],){0,8}unit\\[\"meter\",1(\\.0*)?]]";
        if (plain.matches(wgs84)) {
            return WGS84;
        }
        return plain.matches(mercator) ? WEB_MERCATOR : new Crs(0, wkt.strip());
    }

    /**
     * Whether x and y are longitude and latitude.
     *
     * @throws CrsException if the CRS is unknown
     */
    public boolean isGeographic() {
        return isBuiltIn() ? epsg == WGS84.epsg : EpsgRegistry.isGeographic(this);
    }

    boolean isBuiltIn() {
        return epsg == WGS84.epsg || epsg == WEB_MERCATOR.epsg;
    }

    boolean hasSameCode(Crs other) {
        return wkt == null && other.wkt == null && epsg == other.epsg;
    }

    int epsg() {
        return epsg;
    }

    @Nullable
    String wkt() {
        return wkt;
    }

    @Override
    public String toString() {
        if (wkt == null) {
            return "EPSG:" + epsg;
        }
        Matcher name = Pattern.compile("\"([^\"\\p{Cntrl}]{1,100})\"").matcher(wkt);
        return name.find() ? "`" + name.group(1) + "`" : "the file's CRS";
    }
}
