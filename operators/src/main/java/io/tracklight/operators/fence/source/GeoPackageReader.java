package io.tracklight.operators.fence.source;

import static io.tracklight.operators.fence.source.SqliteFile.number;
import static io.tracklight.operators.fence.source.SqliteFile.text;

import io.tracklight.geo.Wkb;
import io.tracklight.operators.crs.Crs;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/** Reads the feature tables of an OGC GeoPackage. */
final class GeoPackageReader {
    private GeoPackageReader() {}

    static List<Layer> read(FenceFile file) throws IOException {
        return SqliteFile.read(file.path(), file, database -> {
            Map<String, Map<String, Object>> regions = new LinkedHashMap<>();
            List<String> others = new ArrayList<>();
            for (Map<String, Object> table : database.rows("SELECT * FROM gpkg_geometry_columns")) {
                if (!file.takesPointsAndLines()
                        && text(table, "geometry_type_name").matches("(?i).*(POINT|STRING|CURVE)")) {
                    others.add(text(table, "table_name"));
                } else {
                    regions.put(text(table, "table_name"), table);
                }
            }
            List<Layer> layers = new ArrayList<>();
            for (String name : file.chooseDatasets(regions.keySet(), others)) {
                Map<String, Object> table = regions.getOrDefault(name, Map.of());
                Layer layer = file.newLayer(name);
                declareCrs(database, number(table, "srs_id"), layer);
                String column = text(table, "column_name");
                database.features(
                        name,
                        column,
                        layer,
                        (row, number) -> layer.add(number, shape(row.getBytes(column), number), null));
                layers.add(layer);
            }
            return layers;
        });
    }

    private static void declareCrs(SqliteFile database, int srsId, Layer layer) throws SQLException {
        for (Map<String, Object> srs : database.rows("SELECT * FROM gpkg_spatial_ref_sys WHERE srs_id = ?", srsId)) {
            declareCrs(
                    srsId,
                    text(srs, "organization"),
                    number(srs, "organization_coordsys_id"),
                    text(srs, "definition"),
                    layer);
        }
    }

    /** From a row of a table of CRSs, which PostGIS has too. */
    static void declareCrs(int srsId, @Nullable String authority, int code, String definition, Layer layer) {
        if ("EPSG".equalsIgnoreCase(authority)) {
            layer.declare(Crs.ofEpsg(code));
        } else if (srsId > 0 && definition.contains("[")) {
            layer.declare(Crs.ofWkt(definition));
        } else if (srsId > 0) {
            layer.declareUnknown("a CRS with neither an EPSG code nor a definition");
        }
    }

    private static @Nullable Geometry shape(byte @Nullable [] blob, int number) throws FenceFileException {
        if (blob != null && !Wkb.hasGeoPackageHeader(blob)) {
            throw FenceFileException.damaged("record " + number + " has no GeoPackage geometry");
        }
        return blob == null ? null : wkb(blob, number);
    }

    static Geometry wkb(byte[] bytes, long number) throws FenceFileException {
        try {
            return Wkb.read(bytes, Rings.FACTORY);
        } catch (IllegalArgumentException e) {
            throw new FenceFileException(
                    "the geometry of record " + number + " is curved or damaged: " + e.getMessage(),
                    "export the layer again, with curves turned into straight segments");
        }
    }
}
