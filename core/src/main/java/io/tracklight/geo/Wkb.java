package io.tracklight.geo;

import java.util.Arrays;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;

/** Geometries as databases hold them: well-known binary, bare, with PostGIS's SRID, or under a GeoPackage header. */
public final class Wkb {
    private static final int HEADER = 8;

    /** In bytes, by the three bits of a GeoPackage header's flags that tell its kind. */
    private static final int[] ENVELOPE_SIZES = {0, 32, 48, 48, 64};

    private static final int EMPTY_FLAG = 0x10;

    private Wkb() {}

    public static boolean hasGeoPackageHeader(byte[] bytes) {
        return bytes.length >= HEADER && bytes[0] == 'G' && bytes[1] == 'P';
    }

    /**
     * Reads a geometry, whose SRID is 0 unless PostGIS has given it one.
     *
     * @throws IllegalArgumentException with the cause, if it is curved or damaged
     */
    public static Geometry read(byte[] bytes, GeometryFactory factory) {
        byte[] bare = bytes;
        if (hasGeoPackageHeader(bytes)) {
            int envelope = (bytes[3] >> 1) & 7;
            if ((bytes[3] & EMPTY_FLAG) != 0) {
                return factory.createGeometryCollection();
            } else if (envelope >= ENVELOPE_SIZES.length || bytes.length < HEADER + ENVELOPE_SIZES[envelope]) {
                throw new IllegalArgumentException("its GeoPackage header is broken");
            }
            bare = Arrays.copyOfRange(bytes, HEADER + ENVELOPE_SIZES[envelope], bytes.length);
        }
        try {
            return new WKBReader(factory).read(bare);
        } catch (ParseException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        } catch (ClassCastException | StackOverflowError e) {
            throw new IllegalArgumentException("its parts are not nested as they should be", e);
        }
    }
}
