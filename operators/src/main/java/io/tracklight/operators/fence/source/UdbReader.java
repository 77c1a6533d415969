package io.tracklight.operators.fence.source;

import static io.tracklight.operators.fence.source.SqliteFile.number;
import static io.tracklight.operators.fence.source.SqliteFile.text;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.tracklight.operators.crs.Crs;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads SuperMap's data sources. A {@code .udbx} is one SQLite database. In the older pair the {@code .udd} is the
 * database, and the {@code .udb} holds the shapes that its rows point at.
 */
final class UdbReader {
    private static final int REGION = 5;
    private static final int REGION_3D = 105;
    private static final int CAD = 149;
    private static final int SLOTS_PER_PACKAGE = 4096;
    private static final int SLOT_SIZE = 8;

    private final FenceFile file;
    private final SqliteFile database;
    /** Null for a {@code .udbx}. */
    private final @Nullable RandomAccessFile shapes;

    private UdbReader(FenceFile file, SqliteFile database, @Nullable RandomAccessFile shapes) {
        this.file = file;
        this.database = database;
        this.shapes = shapes;
    }

    static List<Layer> readUdbx(FenceFile file) throws IOException {
        return SqliteFile.read(file.path(), file, database -> new UdbReader(file, database, null).layers());
    }

    static List<Layer> readPair(FenceFile file) throws IOException {
        Path catalogue = half(file, "udd");
        try (RandomAccessFile shapes = new RandomAccessFile(half(file, "udb").toFile(), "r")) {
            return SqliteFile.read(catalogue, file, database -> new UdbReader(file, database, shapes).layers());
        }
    }

    private static Path half(FenceFile file, String extension) throws IOException {
        return file.sibling(extension)
                .orElseThrow(() -> new FenceFileException(
                        "`" + file.stem() + "." + extension + "` is not beside it",
                        "a UDB data source is a `.udb` and a `.udd` file; copy both"));
    }

    private List<Layer> layers() throws IOException, SQLException {
        Map<String, Map<String, Object>> regions = new LinkedHashMap<>();
        List<String> others = new ArrayList<>();
        for (Map<String, Object> dataset : database.rows("SELECT * FROM SmRegister")) {
            int type = number(dataset, "SmDatasetType");
            if (type == REGION || type == REGION_3D || type == CAD) {
                regions.put(text(dataset, "SmDatasetName"), dataset);
            } else {
                others.add(text(dataset, "SmDatasetName"));
            }
        }
        List<Layer> layers = new ArrayList<>();
        for (String name : file.chooseDatasets(regions.keySet(), others)) {
            layers.add(layer(name, regions.getOrDefault(name, Map.of())));
        }
        return layers;
    }

    private Layer layer(String name, Map<String, Object> dataset) throws IOException, SQLException {
        int type = number(dataset, "SmDatasetType");
        if (number(dataset, "SmEncType") != 0 || (shapes != null && type == REGION_3D)) {
            throw new FenceFileException(
                    "the dataset `" + name + "` is compressed or 3D, in a layout that is not public",
                    "copy it to a 2D dataset without encoding, or export it as GeoJSON or a shapefile");
        }
        Layer layer = file.newLayer(name);
        declareCrs(dataset, layer);
        String table = text(dataset, "SmTableName");
        String column = text(dataset, "SmGeoColName").isEmpty() ? "SmGeometry" : text(dataset, "SmGeoColName");
        RandomAccessFile pair = shapes;
        if (pair == null) {
            database.features(table, column, layer, (row, number) -> {
                byte[] blob = row.getBytes(column);
                ByteBuffer bytes = blob == null ? null : ByteBuffer.wrap(blob).order(LITTLE_ENDIAN);
                if (bytes == null) {
                    layer.add(number, null, null);
                } else if (type != CAD) {
                    layer.add(number, UdbBlobs.spatiaLite(bytes), null);
                } else if (bytes.getInt() == REGION) {
                    layer.add(number, UdbBlobs.region(bytes), null);
                } else {
                    layer.addPointOrLine();
                }
            });
            return layer;
        }
        Map<Long, ByteBuffer> packages = new HashMap<>();
        database.features(table, column, layer, (row, number) -> {
            long size = row.getLong("SmGeometrySize");
            if (type == CAD && row.getInt("SmGeoType") != REGION) {
                layer.addPointOrLine();
            } else if (size == 0) {
                layer.add(number, null, null);
            } else {
                long offset =
                        FenceFile.match("SmGeoPosition", layer.attributes()).isPresent()
                                ? row.getLong("SmGeoPosition")
                                : packagedOffset(row, number(dataset, "SmDatasetID"), packages);
                if (offset < 0 || size < 0 || size > pair.length() - offset) {
                    throw FenceFileException.damaged("record " + number + " does not fit in the `.udb`");
                }
                byte[] record = new byte[FenceFile.checkedSize(size)];
                pair.seek(offset);
                pair.readFully(record);
                layer.add(number, UdbBlobs.region(ByteBuffer.wrap(record).order(LITTLE_ENDIAN)), null);
            }
        });
        return layer;
    }

    /** Where a row's shape starts, for tables that do not say so themselves; -1 if that is not recorded. */
    private long packagedOffset(ResultSet row, int datasetId, Map<Long, ByteBuffer> packages) throws SQLException {
        long id = row.getLong("SmID");
        long packageId = id / SLOTS_PER_PACKAGE;
        if (!packages.containsKey(packageId)) {
            String sql = "SELECT SmPackage FROM SmPosPackage WHERE SmDatasetId = ? AND SmPackageId = ?";
            for (Map<String, Object> found : database.rows(sql, datasetId, packageId)) {
                if (found.get("SmPackage") instanceof byte[] bytes) {
                    packages.put(packageId, ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN));
                }
            }
        }
        ByteBuffer slots = packages.get(packageId);
        int at = (int) (id % SLOTS_PER_PACKAGE) * SLOT_SIZE;
        return slots == null || at < 0 || at + SLOT_SIZE > slots.limit()
                ? -1
                : Integer.toUnsignedLong(slots.getInt(at));
    }

    private void declareCrs(Map<String, Object> dataset, Layer layer) throws SQLException {
        int epsg = number(dataset, "SmSRID");
        if (epsg <= 0) {
            List<Map<String, Object>> owners = dataset.containsKey("SmProjectInfo")
                    ? List.of(dataset)
                    : database.rows("SELECT * FROM SmDataSourceInfo");
            for (Map<String, Object> owner : owners) {
                if (owner.get("SmProjectInfo") instanceof byte[] blob) {
                    epsg = UdbBlobs.epsg(ByteBuffer.wrap(blob).order(LITTLE_ENDIAN));
                }
            }
        }
        if (epsg > 0) {
            layer.declare(Crs.ofEpsg(epsg));
        } else {
            layer.declareUnknown("a planar or user-defined CRS in the dataset `" + layer.name() + "`");
        }
    }
}
