package io.tracklight.studio.inbox;

import io.tracklight.studio.web.Sha256;
import io.tracklight.studio.web.WebServer;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.sqlite.SQLiteConfig;

/** The latest notifications, in an SQLite file. A change is on the disk when its method returns. Safe for any thread. */
final class Inbox implements Closeable {
    private static final int VERSION = 1;

    private final Path file;
    private final Connection database;
    private final int capacity;
    private final Clock clock;

    /** A later notification has a higher number. */
    record Entry(long number, long received, boolean read, Notification notification) {}

    @FunctionalInterface
    private interface Reader<T> {
        T of(ResultSet row) throws SQLException, IOException;
    }

    Inbox(Path file, int capacity, Clock clock) throws IOException {
        this.file = file;
        this.capacity = capacity;
        this.clock = clock;
        try {
            database = new SQLiteConfig()
                    .createConnection("jdbc:sqlite:" + file.toUri().toASCIIString());
        } catch (SQLException e) {
            throw failure(e);
        }
        try {
            prepare();
        } catch (IOException e) {
            close();
            throw new IOException(e.getMessage() + "; move it away to start with an empty inbox", e);
        }
    }

    private void prepare() throws IOException {
        long version = number("PRAGMA user_version");
        if (version != 0 && version != VERSION) {
            throw new IOException(file + " has format version " + version + ", and this release reads " + VERSION);
        }
        change("PRAGMA journal_mode = WAL");
        change("PRAGMA synchronous = FULL");
        change("""
                CREATE TABLE IF NOT EXISTS notifications (
                  number INTEGER PRIMARY KEY AUTOINCREMENT, read INTEGER NOT NULL DEFAULT 0, received INTEGER NOT NULL,
                  event TEXT NOT NULL, node TEXT NOT NULL, content TEXT NOT NULL, UNIQUE (event, node))""");
        change("CREATE INDEX IF NOT EXISTS by_state ON notifications (read)");
        change("PRAGMA user_version = " + VERSION);
    }

    /**
     * Passes over a repeat. Two nodes may each tell of one record, and in two models they may have one name, so a repeat
     * has the same event ID, node, title and text.
     */
    synchronized void add(String eventId, Notification notification) throws IOException {
        byte[] wording = WebServer.JSON.writeValueAsBytes(List.of(notification.title(), notification.text()));
        change(
                "INSERT OR IGNORE INTO notifications (received, event, node, content) VALUES (?, ?, ?, ?)",
                clock.millis(),
                eventId + "." + Sha256.hex(wording),
                notification.node(),
                WebServer.JSON.writeValueAsString(notification));
        // Those that have been read go first.
        change(
                "DELETE FROM notifications WHERE number IN"
                        + " (SELECT number FROM notifications ORDER BY read DESC, number LIMIT ?)",
                Math.max(0, number("SELECT count(*) FROM notifications") - capacity));
    }

    /** Newest first. */
    synchronized List<Entry> latest(int limit, boolean unreadOnly) throws IOException {
        return rows(
                row -> new Entry(
                        row.getLong(1),
                        row.getLong(2),
                        row.getBoolean(3),
                        WebServer.JSON.readValue(row.getString(4), Notification.class)),
                "SELECT number, received, read, content FROM notifications WHERE read <= ? ORDER BY number DESC LIMIT ?",
                unreadOnly ? 0 : 1,
                limit);
    }

    synchronized long unread() throws IOException {
        return number("SELECT count(*) FROM notifications WHERE read = 0");
    }

    /** Marks those from one number to another, both included. */
    synchronized void mark(long from, long to, boolean read) throws IOException {
        change("UPDATE notifications SET read = ? WHERE number BETWEEN ? AND ?", read, from, to);
    }

    synchronized void deleteRead() throws IOException {
        change("DELETE FROM notifications WHERE read = 1");
    }

    private long number(String query) throws IOException {
        return rows(row -> row.getLong(1), query).get(0);
    }

    private void change(String sql, Object... values) throws IOException {
        rows(row -> row, sql, values);
    }

    private <T> List<T> rows(Reader<T> reader, String sql, Object... values) throws IOException {
        try (PreparedStatement statement = database.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            List<T> rows = new ArrayList<>();
            if (statement.execute()) {
                try (ResultSet result = statement.getResultSet()) {
                    while (result.next()) {
                        rows.add(reader.of(result));
                    }
                }
            }
            return rows;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private IOException failure(SQLException e) {
        return new IOException("the inbox " + file + " cannot be used: " + e.getMessage(), e);
    }

    @Override
    public synchronized void close() throws IOException {
        try {
            database.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }
}
