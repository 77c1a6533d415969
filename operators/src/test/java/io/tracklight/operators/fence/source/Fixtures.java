package io.tracklight.operators.fence.source;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes fence files. The binary ones hold `yard`, the box 10..14 by 50..54 with a hole at 11..12 by 51..52. */
final class Fixtures {
    /** Open, wound the same way, and with the hole first. */
    private static final double[] RINGS = {11, 51, 12, 51, 12, 52, 11, 52, 10, 50, 14, 50, 14, 54, 10, 54};

    private Fixtures() {}

    static Path geoJson(Path folder, String members, String... features) throws IOException {
        String text = "{'type':'FeatureCollection'," + members + "'features':[" + String.join(",", features) + "]}";
        return Files.writeString(folder.resolve("zones.geojson"), text.replace('\'', '"'));
    }

    static String feature(String members, String ring) {
        return "{'type':'Feature'," + members + "'geometry':{'type':'Polygon','coordinates':[[" + ring + "]]}}";
    }

    static String box(double x, double y, double size) {
        return "[%s,%s],[%s,%2$s],[%3$s,%s],[%1$s,%4$s],[%1$s,%2$s]".formatted(x, y, x + size, y + size);
    }

    static byte[] shp() {
        ByteBuffer out = ByteBuffer.allocate(100 + 8 + 52 + RINGS.length * 8);
        out.putInt(9994).putInt(24, out.capacity() / 2).position(100);
        out.putInt(1).putInt((out.capacity() - 108) / 2).order(LITTLE_ENDIAN);
        out.putInt(5).put(new byte[32]).putInt(2).putInt(8).putInt(0).putInt(4);
        Arrays.stream(RINGS).forEach(out::putDouble);
        return out.array();
    }

    static byte[] shx() {
        ByteBuffer out = ByteBuffer.allocate(108).order(BIG_ENDIAN);
        return out.putInt(9994).putInt(24, 54).putInt(100, 50).putInt(104, 90).array();
    }

    static byte[] dbf() {
        ByteBuffer out = ByteBuffer.allocate(65 + 9).order(LITTLE_ENDIAN);
        out.put((byte) 3).putInt(4, 1).putShort(8, (short) 65).putShort(10, (short) 9);
        out.put(32, "NAME".getBytes(UTF_8)).put(43, (byte) 'C').put(48, (byte) 8);
        return out.put(64, "\r yard    ".getBytes(UTF_8)).array();
    }

    static Path zip(Path file, Map<String, byte[]> entries) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                out.putNextEntry(new ZipEntry(entry.getKey()));
                out.write(entry.getValue());
            }
        }
        return file;
    }

    /** A pair whose offsets are in `SmPosPackage`, and whose CRS is that of the data source. */
    static Path udb(Path folder) throws IOException, SQLException {
        ByteBuffer shapes = ByteBuffer.allocate(16 + 16 + RINGS.length * 8).order(LITTLE_ENDIAN);
        shapes.position(16).putInt(0).putInt(2).putInt(4).putInt(4);
        Arrays.stream(RINGS).forEach(shapes::putDouble);
        byte[] crs = ByteBuffer.allocate(172)
                .order(LITTLE_ENDIAN)
                .putInt(1)
                .putInt(4326)
                .array();
        database(
                folder.resolve("site.udd"),
                "CREATE TABLE SmRegister AS SELECT 1 SmDatasetID, 'Yards' SmDatasetName, 'T1' SmTableName, 5 SmDatasetType",
                "CREATE TABLE SmDataSourceInfo AS SELECT x'" + HexFormat.of().formatHex(crs) + "' SmProjectInfo",
                "CREATE TABLE SmPosPackage AS SELECT 1 SmDatasetId, 0 SmPackageId,"
                        + " x'000000000000000000000000000000001000000000000500' SmPackage",
                "CREATE TABLE T1 AS SELECT 2 SmID, 144 SmGeometrySize, 'yard' NAME");
        return Files.write(folder.resolve("site.udb"), shapes.array());
    }

    /** Holds the triangle (0 0, 4 0, 4 4), as SpatiaLite writes it. */
    static Path udbx(Path folder) throws SQLException {
        String zero = "0000000000000000";
        String four = "0000000000001040";
        String blob = "0001E6100000" + zero + zero + four + four + "7C0600000001000000690300000001000000" + "04000000"
                + zero + zero + four + zero + four + four + zero + zero + "FE";
        return database(
                folder.resolve("site 1.udbx"),
                "CREATE TABLE SmRegister AS SELECT 'A' SmDatasetName, 'A' SmTableName, 5 SmDatasetType, 4326 SmSRID",
                "CREATE TABLE A AS SELECT 7 SmID, x'" + blob + "' SmGeometry");
    }

    private static Path database(Path file, String... statements) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement sql = connection.createStatement()) {
            sql.execute("PRAGMA synchronous = OFF");
            for (String statement : statements) {
                sql.execute(statement);
            }
        }
        return file;
    }
}
