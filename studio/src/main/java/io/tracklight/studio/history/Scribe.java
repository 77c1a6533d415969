package io.tracklight.studio.history;

import io.tracklight.studio.live.FenceEvent;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes entries to the file, and keeps it within its bounds. For one thread. */
final class Scribe {
    private static final int SEGMENT_ROWS = 1 << 16;

    /** A segment is at most this share of the size and of the age, which is how exactly the bounds are kept. */
    private static final int SHARES = 24;

    /** Events are kept to about an eighth of the size. */
    private static final long BYTES_PER_KEPT_EVENT = 1024;

    private static final int EVENTS_AT_ONCE = 1024;

    /** The segment that a layer's states go to. */
    private static final class Segment {
        final long layer;
        final long number;
        final long opened;
        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
        long count;
        long bytes;

        Segment(long layer, long number, long opened) {
            this.layer = layer;
            this.number = number;
            this.opened = opened;
        }
    }

    private final HistoryFile file;
    private final Retention retention;
    private final Map<String, Long> layers = new HashMap<>();
    private final Map<String, Segment> open = new HashMap<>();

    Scribe(HistoryFile file, Retention retention) {
        this.file = file;
        this.retention = retention;
    }

    /** Writes all of them or none, and then prunes. */
    void write(List<Entry> entries, long now) throws SQLException {
        file.run("BEGIN IMMEDIATE");
        try {
            insert(entries, now);
            prune(now);
            file.run("COMMIT");
        } catch (SQLException e) {
            layers.clear();
            open.clear();
            try {
                file.run("ROLLBACK");
            } catch (SQLException rolledBackAlready) {
                e.addSuppressed(rolledBackAlready);
            }
            throw e;
        }
    }

    private void insert(List<Entry> entries, long now) throws SQLException {
        Set<Segment> touched = new HashSet<>();
        try (PreparedStatement states = file.prepare("INSERT INTO states VALUES (?, ?, ?, ?, ?, ?)");
                PreparedStatement events =
                        file.prepare("INSERT OR IGNORE INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")) {
            for (Entry entry : entries) {
                if (entry instanceof Entry.Update update) {
                    touched.add(add(update, states, now));
                } else if (entry instanceof Entry.Event event) {
                    add(layer(entry.layer()), event.event(), events, now);
                } else {
                    events.executeBatch();
                    forget(entry.layer());
                }
            }
            states.executeBatch();
            events.executeBatch();
        }
        for (Segment each : touched) {
            file.update(
                    "UPDATE segments SET written = ?, first = ?, last = ?, count = ? WHERE number = ?",
                    now,
                    each.first,
                    each.last,
                    each.count,
                    each.number);
        }
    }

    private Segment add(Entry.Update update, PreparedStatement states, long now) throws SQLException {
        Segment segment = segment(update.layer(), now);
        segment.first = Math.min(segment.first, update.time());
        segment.last = Math.max(segment.last, update.time());
        segment.count++;
        segment.bytes += update.weight();
        states.setLong(1, segment.layer);
        states.setLong(2, segment.number);
        states.setString(3, update.id());
        states.setLong(4, update.time());
        states.setInt(5, update.epsg());
        states.setBytes(6, update.text());
        states.addBatch();
        return segment;
    }

    private static void add(long layer, FenceEvent event, PreparedStatement events, long now) throws SQLException {
        List<@Nullable Object> values = Arrays.asList(
                layer, now, event.time(), event.key(), event.id(), event.status(), event.fence(), event.x(), event.y());
        for (int i = 0; i < values.size(); i++) {
            events.setObject(i + 1, values.get(i));
        }
        events.addBatch();
    }

    private Segment segment(String name, long now) throws SQLException {
        Segment segment = open.get(name);
        if (segment == null
                || segment.count >= SEGMENT_ROWS
                || segment.bytes >= retention.bytes() / SHARES
                || now - segment.opened >= retention.age().toMillis() / SHARES) {
            long layer = layer(name);
            String insert = "INSERT INTO segments (layer, written, count) VALUES (?, ?, 0) RETURNING number";
            segment = new Segment(layer, file.number(insert, layer, now).orElseThrow(), now);
            open.put(name, segment);
        }
        return segment;
    }

    private long layer(String name) throws SQLException {
        if (!layers.containsKey(name)) {
            file.update("INSERT OR IGNORE INTO layers (name) VALUES (?)", name);
            layers.put(name, file.layer(name).orElseThrow());
        }
        return layers.get(name);
    }

    /** Its states are out of reach at once, and pruned as if they were old. */
    private void forget(String name) throws SQLException {
        long layer = layer(name);
        file.update("DELETE FROM events WHERE layer = ?", layer);
        file.update("DELETE FROM layers WHERE number = ?", layer);
        layers.remove(name);
        open.remove(name);
    }

    private void prune(long now) throws SQLException {
        long oldest = now - retention.age().toMillis();
        file.update(
                "DELETE FROM events WHERE rowid <= (SELECT max(rowid) FROM events) - ?",
                retention.bytes() / BYTES_PER_KEPT_EVENT);
        dropEvents(oldest);
        String due = "SELECT min(number) FROM segments WHERE written < ? OR layer NOT IN (SELECT number FROM layers)";
        boolean dropped = dropSegment(file.number(due, oldest));
        while (dropped) {
            dropped = dropSegment(file.number(due, oldest));
        }
        boolean shrinks = true;
        while (shrinks && usedBytes() > retention.bytes()) {
            shrinks = dropSegment(file.number("SELECT number FROM segments ORDER BY written, number LIMIT 1"))
                    || dropSomeEvents(Long.MAX_VALUE) > 0;
        }
        // Free pages are used again, so they go back to the system only where the file is too large.
        long excess = pragma("page_count") - retention.bytes() / pragma("page_size");
        if (excess > 0) {
            file.run("PRAGMA incremental_vacuum(" + excess + ")");
        }
    }

    private void dropEvents(long writtenBefore) throws SQLException {
        int dropped = 1;
        while (dropped > 0) {
            dropped = dropSomeEvents(writtenBefore);
        }
    }

    private int dropSomeEvents(long writtenBefore) throws SQLException {
        return file.update(
                "DELETE FROM events WHERE rowid < (SELECT min(rowid) FROM events) + ? AND written < ?",
                EVENTS_AT_ONCE,
                writtenBefore);
    }

    private boolean dropSegment(OptionalLong segment) throws SQLException {
        if (segment.isPresent()) {
            long number = segment.getAsLong();
            file.update("DELETE FROM states WHERE segment = ?", number);
            file.update("DELETE FROM segments WHERE number = ?", number);
            open.values().removeIf(each -> each.number == number);
        }
        return segment.isPresent();
    }

    private long usedBytes() throws SQLException {
        return (pragma("page_count") - pragma("freelist_count")) * pragma("page_size");
    }

    private long pragma(String name) throws SQLException {
        return file.number("PRAGMA " + name).orElseThrow();
    }
}
