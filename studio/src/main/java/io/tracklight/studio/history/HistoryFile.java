package io.tracklight.studio.history;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/**
 * A connection to the SQLite file. A layer's states lie in segments of consecutive arrivals. The index by ID starts with
 * the segment, so that inserts touch a few cached pages and not one for each object, and pruning drops whole segments.
 */
final class HistoryFile implements AutoCloseable {
    private static final int VERSION = 1;
    private static final String TABLES = """
            CREATE TABLE layers (number INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE);
            CREATE TABLE segments (number INTEGER PRIMARY KEY AUTOINCREMENT, layer INTEGER NOT NULL,
                written INTEGER NOT NULL, first INTEGER, last INTEGER, count INTEGER NOT NULL);
            CREATE INDEX segments_by_layer ON segments (layer, last);
            CREATE TABLE states (layer INTEGER NOT NULL, segment INTEGER NOT NULL, id TEXT NOT NULL,
                time INTEGER NOT NULL, epsg INTEGER NOT NULL, feature BLOB NOT NULL);
            CREATE INDEX states_by_time ON states (layer, time);
            CREATE INDEX states_by_id ON states (segment, id, time);
            CREATE TABLE events (layer INTEGER NOT NULL, written INTEGER NOT NULL, time INTEGER NOT NULL,
                key INTEGER NOT NULL, id TEXT NOT NULL, status TEXT NOT NULL, fence TEXT NOT NULL, x REAL, y REAL);
            CREATE UNIQUE INDEX events_by_time ON events (layer, time, key);
            PRAGMA user_version = 1;
            """;

    /** Takes a row, and says whether more are wanted. */
    interface Rows {
        boolean take(ResultSet row) throws SQLException;
    }

    private final Connection connection;

    private HistoryFile(Path path, boolean readOnly) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(readOnly);
        config.setGetGeneratedKeys(false);
        config.setBusyTimeout(10_000);
        connection = config.createConnection("jdbc:sqlite:" + path.toUri().toASCIIString());
    }

    static HistoryFile reading(Path path) throws SQLException {
        return new HistoryFile(path, true);
    }

    /** Makes the file if need be. */
    static HistoryFile writing(Path path) throws SQLException {
        HistoryFile file = new HistoryFile(path, false);
        try {
            long version = file.number("PRAGMA user_version").orElse(0);
            if (version != 0 && version != VERSION) {
                throw new SQLException("it has format version " + version + ", and this release reads " + VERSION);
            } else if (version == 0) {
                file.run("PRAGMA page_size = 16384; PRAGMA auto_vacuum = INCREMENTAL; BEGIN;" + TABLES + "COMMIT;");
            }
            file.run("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -16384;"
                    + "PRAGMA journal_size_limit = 16777216; PRAGMA secure_delete = OFF;");
            return file;
        } catch (SQLException e) {
            file.close();
            throw e;
        }
    }

    /** Any number of statements. */
    void run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        }
    }

    PreparedStatement prepare(String sql, @Nullable Object... values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }

    /** Returns how many rows have changed. */
    int update(String sql, @Nullable Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(sql, values)) {
            return statement.executeUpdate();
        }
    }

    void query(Rows rows, String sql, @Nullable Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(sql, values);
                ResultSet found = statement.executeQuery()) {
            boolean wanted = true;
            while (wanted && found.next()) {
                wanted = rows.take(found);
            }
        }
    }

    /** The first value of the first row; empty if there is none, or it is null. */
    OptionalLong number(String sql, @Nullable Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(sql, values);
                ResultSet found = statement.executeQuery()) {
            return found.next() && found.getObject(1) != null
                    ? OptionalLong.of(found.getLong(1))
                    : OptionalLong.empty();
        }
    }

    OptionalLong layer(String name) throws SQLException {
        return number("SELECT number FROM layers WHERE name = ?", name);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
