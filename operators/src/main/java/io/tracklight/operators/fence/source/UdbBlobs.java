package io.tracklight.operators.fence.source;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;

/** The binary values of SuperMap's data sources, from little-endian buffers. */
final class UdbBlobs {
    private static final int SPATIALITE_HEADER = 39;
    private static final int POLYGON = 3;
    private static final int MULTIPOLYGON = 6;
    private static final int WITH_Z = 1000;

    private static final int LONGITUDE_LATITUDE = 1;
    private static final int CRS_NAMES = 152;

    private UdbBlobs() {}

    /** SuperMap's own layout: a style, the sizes of the rings, then their points. */
    static Geometry region(ByteBuffer record) throws FenceFileException {
        int style = Rings.count(record, 1);
        record.position(record.position() + style);
        int[] sizes = new int[Rings.count(record, Integer.BYTES)];
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = record.getInt();
        }
        List<LinearRing> rings = new ArrayList<>();
        for (int size : sizes) {
            rings.add(Rings.read(record, size, 2));
        }
        if (record.hasRemaining()) {
            throw FenceFileException.damaged("a region does not have the size that its row states");
        }
        return Rings.nest(rings);
    }

    static Geometry spatiaLite(ByteBuffer blob) throws FenceFileException {
        byte[] header = new byte[SPATIALITE_HEADER];
        blob.get(header);
        if (header[0] != 0 || header[1] != 1 || header[SPATIALITE_HEADER - 1] != 0x7C) {
            throw FenceFileException.damaged("a geometry is not in SpatiaLite's little-endian layout");
        }
        int type = blob.getInt();
        if (type != MULTIPOLYGON && type != MULTIPOLYGON + WITH_Z) {
            return polygon(blob, type);
        }
        Polygon[] polygons = new Polygon[Rings.count(blob, 1 + 2 * Integer.BYTES)];
        for (int i = 0; i < polygons.length; i++) {
            if (blob.get() != 0x69) {
                throw FenceFileException.damaged("a multipolygon lacks the mark before a part");
            }
            polygons[i] = polygon(blob, blob.getInt());
        }
        return Rings.FACTORY.createMultiPolygon(polygons);
    }

    private static Polygon polygon(ByteBuffer blob, int type) throws FenceFileException {
        if (type != POLYGON && type != POLYGON + WITH_Z) {
            throw new FenceFileException(
                    "a geometry has the type " + type + ", which is not a plain polygon",
                    "export the dataset as GeoJSON or a shapefile");
        }
        List<LinearRing> rings = new ArrayList<>();
        for (int left = Rings.count(blob, Integer.BYTES); left > 0; left--) {
            rings.add(Rings.read(blob, blob.getInt(), type == POLYGON ? 2 : 3));
        }
        return Rings.polygon(rings);
    }

    /** The EPSG code that a {@code SmProjectInfo} value stands for; not above 0 if it has none. */
    static int epsg(ByteBuffer info) {
        if (info.limit() < CRS_NAMES) {
            return 0;
        }
        long at = CRS_NAMES;
        for (int name = 0; name < 4 && at + Integer.BYTES <= info.limit(); name++) {
            at += Integer.BYTES + Integer.toUnsignedLong(info.getInt((int) at));
        }
        int stated = at + Integer.BYTES <= info.limit() ? info.getInt((int) at) : 0;
        int system = info.getInt(0);
        // Planar and user-defined systems name a geographic one too, so that counts only for longitude and latitude.
        return stated > 0 ? stated : system == LONGITUDE_LATITUDE ? info.getInt(4) : system;
    }
}
