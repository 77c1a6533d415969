package io.tracklight.operators.fence.source;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** A SQLite database, opened so that nothing is written to it or beside it. */
final class SqliteFile {
    /** Reads the layers of an open database. */
    interface Reading {
        List<Layer> read(SqliteFile database) throws IOException, SQLException;
    }

    /** Ends the record of a row whose attributes the layer already has. */
    interface Shapes {
        void add(ResultSet row, int number) throws IOException, SQLException;
    }

    private final Connection connection;
    private final FenceFile file;

    private SqliteFile(Connection connection, FenceFile file) {
        this.connection = connection;
        this.file = file;
    }

    static List<Layer> read(Path path, FenceFile file, Reading reading) throws IOException {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        config.setOpenMode(SQLiteOpenMode.OPEN_URI);
        // Even a reader makes -wal and -shm files unless the database is immutable; but then it ignores the edits that
        // an open GIS still has in its -wal.
        boolean inUse = Files.exists(Path.of(path + "-wal")) || Files.exists(Path.of(path + "-journal"));
        String uri = path.toUri().toASCIIString() + (inUse ? "" : "?immutable=1");
        try (Connection connection = config.createConnection("jdbc:sqlite:" + uri)) {
            return reading.read(new SqliteFile(connection, file));
        } catch (SQLException e) {
            throw FenceFileException.damaged(String.valueOf(e.getMessage()));
        }
    }

    /** The rows of a small table, by column name in any case. Null values are left out. */
    List<Map<String, Object>> rows(String sql, Object... parameters) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                query.setObject(i + 1, parameters[i]);
            }
            List<Map<String, Object>> rows = new ArrayList<>();
            try (ResultSet result = query.executeQuery()) {
                while (result.next()) {
                    Map<String, Object> row = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
                    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                        Object value = result.getObject(i);
                        if (value != null) {
                            row.put(result.getMetaData().getColumnName(i), value);
                        }
                    }
                    rows.add(row);
                }
            }
            return rows;
        }
    }

    /** A catalogue's whole number; 0 where it has none. */
    static int number(Map<String, Object> row, String column) {
        return row.get(column) instanceof Number number ? number.intValue() : 0;
    }

    static String text(Map<String, Object> row, String column) {
        return row.getOrDefault(column, "").toString();
    }

    /** Reads a table of features, in the order of its primary key. */
    void features(String table, String geometryColumn, Layer layer, Shapes shapes) throws IOException, SQLException {
        try (PreparedStatement query =
                        connection.prepareStatement("SELECT * FROM \"" + table.replace("\"", "\"\"") + "\"");
                ResultSet row = query.executeQuery()) {
            ResultSetMetaData header = row.getMetaData();
            int[] columns = new int[header.getColumnCount()];
            for (int i = 0; i < columns.length; i++) {
                String name = header.getColumnName(i + 1);
                columns[i] = name.equalsIgnoreCase(geometryColumn) ? -1 : layer.attribute(name);
            }
            for (int number = 1; row.next(); number++) {
                for (int i = 0; i < columns.length; i++) {
                    if (columns[i] >= 0) {
                        layer.set(columns[i], value(row, i + 1, number));
                    }
                }
                shapes.add(row, number);
            }
        }
    }

    private @Nullable Object value(ResultSet row, int column, int number) throws IOException, SQLException {
        Object value = row.getObject(column);
        if (value instanceof String || value instanceof byte[]) {
            // The driver would put replacement characters for what is not UTF-8.
            byte[] bytes = row.getBytes(column);
            String name = row.getMetaData().getColumnName(column);
            return bytes == null ? "" : FenceFile.decode(ByteBuffer.wrap(bytes), file.charset(), name, number);
        }
        return value instanceof Integer small ? (Object) small.longValue() : value;
    }
}
