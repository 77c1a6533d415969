package io.tracklight.connector.sql;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Hash;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.StoredVersion;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How far a table has been read: a rising value, and the keys of the rows read that have it. More rows may get that
 * value, with any key, so each pass starts there and leaves out the ones that are known.
 */
final class Bookmark {
    private static final String NAME = "rows";
    private static final int VERSION = 1;

    private final String column;

    /** A Long, Double or String; null before the first row. */
    private @Nullable Object value;

    private final Bytes keys = new Bytes(64);

    /** The hash of the first row ever read, which tells a table from an earlier one of its name. */
    private long firstRow;

    private Bookmark(Query query, @Nullable Object value) {
        this.column = query.table() + "." + query.rising();
        this.value = value;
    }

    static Bookmark of(Query query, Map<String, byte[]> positions, @Nullable String startAt) {
        Bookmark bookmark = new Bookmark(query, startAt);
        byte[] saved = positions.get(NAME);
        if (saved != null) {
            bookmark.restore(StoredVersion.check(new BytesReader(saved), VERSION, "position in a table"));
        }
        return bookmark;
    }

    private void restore(BytesReader in) {
        String savedColumn = in.readText();
        if (!savedColumn.equalsIgnoreCase(column)) {
            throw new NodeFailure("the saved state follows `" + savedColumn + "`, and the model says `" + column
                    + "`; start over with --fresh");
        }
        firstRow = in.readLong();
        byte kind = in.readByte();
        String text = in.readText();
        value = kind == 'L' ? (Object) Long.valueOf(text) : kind == 'D' ? (Object) Double.valueOf(text) : text;
        keys.append(in.readBlock());
    }

    Map<String, byte[]> positions() {
        if (!hasRows()) {
            return Map.of();
        }
        Bytes out = new Bytes(keys.size() + 128);
        out.appendInt(VERSION);
        out.appendText(column);
        out.appendLong(firstRow);
        out.append((byte) (value instanceof Long ? 'L' : value instanceof Double ? 'D' : 'T'));
        out.appendText(String.valueOf(value));
        out.appendBlock(keys.array(), 0, keys.size());
        return Map.of(NAME, out.toArray());
    }

    Map<String, String> describe() {
        return hasRows() ? Map.of(column, "read up to " + value) : Map.of();
    }

    boolean hasRows() {
        return keys.size() > 0;
    }

    @Nullable
    Object value() {
        return value;
    }

    /** The keys read so far that have the {@link #value}, sorted. */
    long[] keys() {
        long[] sorted = new long[keys.size() / Long.BYTES];
        Arrays.setAll(sorted, i -> Bytes.longAt(keys.array(), i * Long.BYTES));
        Arrays.sort(sorted);
        return sorted;
    }

    long firstRow() {
        return firstRow;
    }

    void advance(RowText.Row row) {
        if (!hasRows()) {
            firstRow = Hash.of(row.text().array(), 0, row.text().size());
        }
        if (!row.value().equals(value)) {
            value = row.value();
            keys.resize(0);
        }
        keys.appendLong(row.key());
    }
}
