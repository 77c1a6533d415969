package io.tracklight.connector.sql;

import io.tracklight.data.FieldType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import java.util.regex.Pattern;
import org.sqlite.SQLiteConfig;

/** A SQLite file. The time-out is how long another program's lock is waited for. */
record Sqlite(Path file, Duration timeout) implements Database {
    static final Pattern ADDRESS = Pattern.compile("(?i)(?:jdbc:)?sqlite:(?://(?=/))?([^:].*)");

    /** {@code SQLITE_TOOBIG}, {@code SQLITE_CONSTRAINT} and {@code SQLITE_MISMATCH}. */
    private static final Set<Integer> ROW_FAULTS = Set.of(18, 19, 20);

    @Override
    public Connection connect(boolean writing) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(!writing);
        config.setGetGeneratedKeys(false);
        config.setBusyTimeout(
                (int) Math.min(timeout.isZero() ? Long.MAX_VALUE : timeout.toMillis(), Integer.MAX_VALUE));
        if (!Files.exists(file)) {
            if (!writing) {
                throw new SQLException("there is no such file");
            }
            makeFolder();
            // Readers of a new file then never hold the stream up. An existing one keeps the mode that it has.
            config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        }
        Connection connection =
                config.createConnection("jdbc:sqlite:" + file.toUri().toASCIIString());
        connection.setAutoCommit(false);
        return connection;
    }

    private void makeFolder() throws SQLException {
        try {
            Path folder = file.toAbsolutePath().resolveSibling("");
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (IOException e) {
            throw new SQLException(e);
        }
    }

    @Override
    public String quoteTable(String name) {
        return Database.quote(name);
    }

    @Override
    public PreparedStatement columnsOf(String table, Connection connection) throws SQLException {
        PreparedStatement query = connection.prepareStatement("SELECT name, type, pk FROM pragma_table_xinfo(?)");
        query.setString(1, table);
        return query;
    }

    @Override
    public String typeOf(FieldType type) {
        return switch (type.storage()) {
            case LONG -> type == FieldType.DATETIME ? "TEXT" : "INTEGER";
            case DOUBLE -> "REAL";
            case TEXT, OBJECT -> type == FieldType.LONGBINARY ? "BLOB" : "TEXT";
        };
    }

    @Override
    public boolean blamesRow(SQLException failure) {
        return ROW_FAULTS.contains(failure.getErrorCode());
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
