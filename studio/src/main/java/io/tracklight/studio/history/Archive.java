package io.tracklight.studio.history;

import io.tracklight.studio.live.Feature;
import io.tracklight.studio.live.FeatureReader;
import io.tracklight.studio.live.FenceEvent;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads one layer's history. For one thread. */
final class Archive implements AutoCloseable {
    private static final int PAGE_ROWS = 4096;
    private static final int PAGE_BYTES = 1 << 20;
    private static final String COLUMNS = "SELECT rowid, time, id, epsg, feature FROM states ";
    private static final String OF_ALL = COLUMNS
            + "WHERE layer = ?1 AND time BETWEEN ?2 AND ?4 AND (time > ?2 OR rowid > ?3) AND rowid % ?5 = 0"
            + " ORDER BY time, rowid LIMIT " + PAGE_ROWS;
    private static final String OF_ONE = COLUMNS + """
            WHERE rowid IN (SELECT s.rowid FROM segments g CROSS JOIN states s ON s.segment = g.number
                WHERE g.layer = ?1 AND g.last >= ?2 AND g.first <= ?4 AND s.id = ?5
                AND s.time BETWEEN ?2 AND ?4 AND (s.time > ?2 OR s.rowid > ?3) ORDER BY s.time, s.rowid LIMIT\s""" + PAGE_ROWS + ") ORDER BY time, rowid";

    /** The times are null where the count is 0. */
    record Extent(@Nullable Long from, @Nullable Long to, long count) {}

    /** Takes a state, and says whether more are wanted. */
    interface Visitor {
        boolean take(Feature feature) throws IOException;
    }

    private record Row(long number, long time, String id, int epsg, byte[] text) {}

    private final HistoryFile file;
    private final long layer;
    private final int presentEpsg;
    private final FeatureReader reader = new FeatureReader();

    /** Closes the file at its own end. States whose CRS was in doubt are read in the layer's present one. */
    Archive(HistoryFile file, String name, int presentEpsg) throws SQLException {
        this.file = file;
        this.presentEpsg = presentEpsg;
        try {
            layer = file.layer(name).orElse(-1);
        } catch (SQLException e) {
            file.close();
            throw e;
        }
    }

    Extent extent() throws SQLException {
        Extent[] extent = {new Extent(null, null, 0)};
        file.query(
                row -> {
                    extent[0] = new Extent(row.getLong(1), row.getLong(2), row.getLong(3));
                    return false;
                },
                "SELECT min(first), max(last), sum(count) FROM segments WHERE layer = ? GROUP BY layer",
                layer);
        return extent[0];
    }

    /** No fewer than the states of all objects between those times. */
    long roughCount(long from, long to) throws SQLException {
        return file.number(
                        "SELECT sum(count) FROM segments WHERE layer = ? AND last >= ? AND first <= ?", layer, from, to)
                .orElse(0);
    }

    /** IDs that hold the text, sorted. Where there are more than the limit: the exact match, and the most recent. */
    List<String> objects(String search, int limit) throws SQLException {
        Set<String> ids = new TreeSet<>();
        HistoryFile.Rows collect = row -> {
            ids.add(row.getString(1));
            return ids.size() < limit;
        };
        String ofLayer = "FROM (SELECT number FROM segments WHERE layer = ? ORDER BY number DESC LIMIT -1) g"
                + " CROSS JOIN states s ON s.segment = g.number WHERE ";
        file.query(collect, "SELECT s.id " + ofLayer + "s.id = ? LIMIT 1", layer, search);
        if (ids.size() < limit) {
            file.query(collect, "SELECT DISTINCT s.id " + ofLayer + "instr(lower(s.id), lower(?))", layer, search);
        }
        return List.copyOf(ids);
    }

    /** The newest first. */
    List<FenceEvent> events(Selection selection, int limit) throws SQLException {
        List<FenceEvent> events = new ArrayList<>();
        file.query(
                row -> events.add(event(row)),
                "SELECT key, time, id, status, fence, x, y FROM events WHERE layer = ?1 AND time BETWEEN ?2 AND ?3"
                        + " AND (?4 IS NULL OR id = ?4) ORDER BY time DESC, rowid DESC LIMIT ?5",
                layer,
                selection.from(),
                selection.to(),
                selection.id(),
                limit);
        return events;
    }

    private static FenceEvent event(ResultSet row) throws SQLException {
        return new FenceEvent(
                row.getLong(1),
                row.getLong(2),
                row.getString(3),
                row.getString(4),
                row.getString(5),
                (Double) row.getObject(6),
                (Double) row.getObject(7));
    }

    /**
     * Shows the states in time order. They are read a page at a time, because a query that stayed open for a slow
     * download would keep SQLite's log growing.
     *
     * @param stride with no ID selected, only one state in this many is read
     */
    void scan(Selection selection, long stride, Visitor visitor) throws SQLException, IOException {
        long end = Math.min(selection.to(), Objects.requireNonNullElse(extent().to(), Long.MIN_VALUE));
        long time = selection.from();
        long after = -1;
        while (time <= end) {
            // One object's states need sorting, so they are taken up to one segment's end at a time.
            long until = selection.id() == null
                    ? end
                    : Math.min(end, nextSegmentEnd(time).orElse(end));
            List<Row> page = selection.id() == null
                    ? page(OF_ALL, time, after, until, stride)
                    : page(OF_ONE, time, after, until, selection.id());
            for (Row row : page) {
                if (!visitor.take(
                        reader.again(row.text(), row.id(), row.time(), row.epsg() == 0 ? presentEpsg : row.epsg()))) {
                    return;
                }
                time = row.time();
                after = row.number();
            }
            if (page.isEmpty()) {
                time = until + 1;
                after = -1;
            }
        }
    }

    private OptionalLong nextSegmentEnd(long time) throws SQLException {
        return file.number("SELECT min(last) FROM segments WHERE layer = ? AND last >= ?", layer, time);
    }

    private List<Row> page(String sql, long time, long after, long until, Object narrowing) throws SQLException {
        List<Row> page = new ArrayList<>();
        long[] bytes = {0};
        file.query(
                row -> {
                    byte[] text = row.getBytes(5);
                    page.add(new Row(row.getLong(1), row.getLong(2), row.getString(3), row.getInt(4), text));
                    bytes[0] += text.length;
                    return bytes[0] < PAGE_BYTES;
                },
                sql,
                layer,
                time,
                after,
                until,
                narrowing);
        return page;
    }

    @Override
    public void close() throws SQLException {
        file.close();
    }
}
