package io.tracklight.operators.crs;

import java.util.Locale;
import org.apache.sis.referencing.CRS;
import org.apache.sis.referencing.crs.AbstractCRS;
import org.apache.sis.referencing.cs.AxesConvention;
import org.opengis.referencing.IdentifiedObject;
import org.opengis.referencing.crs.GeographicCRS;
import org.opengis.util.FactoryException;

/** Recognises datums by their names in {@code .prj} files. */
final class Datums {
    private Datums() {}

    /** A CRS on an ensemble of datums, such as ETRS89, has no single one, and goes by its own name. */
    static String name(GeographicCRS crs) {
        IdentifiedObject datum = crs.getDatum();
        return (datum == null ? crs : datum).getName().getCode();
    }

    /** CGCS2000 is ITRF97 and so within about a metre of WGS 84, but the registry has no shift that says so. */
    static boolean isChina2000(GeographicCRS crs) {
        return plainName(crs).equals("china2000");
    }

    /** The registry's own CRS where ESRI has a name for the datum that the registry lacks; else the one given. */
    static GeographicCRS registered(GeographicCRS crs) throws FactoryException {
        int code =
                switch (plainName(crs)) {
                    case "wgs1984" -> 4326;
                    case "wgs1972" -> 4322;
                    case "northamerican1927" -> 4267;
                    case "northamerican1983" -> 4269;
                    case "northamerican1983harn" -> 4152;
                    case "northamerican1983csrs" -> 4617;
                    case "nad1983nsrs2007" -> 4759;
                    case "nad19832011" -> 6318;
                    case "southamerican1969" -> 4618;
                    case "european1950" -> 4230;
                    case "etrs1989" -> 4258;
                    case "rgf1993" -> 4171;
                    case "belge1972" -> 4313;
                    case "australian1966" -> 4202;
                    case "australian1984" -> 4203;
                    case "gda1994" -> 4283;
                    case "newzealand1949" -> 4272;
                    case "korea2000" -> 4737;
                    case "twd1997" -> 3824;
                    default -> 0;
                };
        if (code == 0 || CRS.getGreenwichLongitude(crs) != 0) {
            return crs;
        }
        return (GeographicCRS)
                AbstractCRS.castOrCopy(CRS.forCode("EPSG:" + code)).forConvention(AxesConvention.NORMALIZED);
    }

    private static String plainName(GeographicCRS crs) {
        return name(crs).replaceAll("^D_|[_ ]", "").toLowerCase(Locale.ROOT);
    }
}
