package io.tracklight.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The keys that records are routed and stored by. A key is text, so an ID is the same object whatever its type. */
public final class Keys {
    private static final int MAX_DIGITS = 20;

    private Keys() {}

    /** Each row's key from those columns. A key of one column is null where that column is. */
    public static TextColumn of(Batch batch, int... columns) {
        Column[] chosen = new Column[columns.length];
        Arrays.setAll(chosen, i -> batch.column(columns[i]));
        return of(batch.size(), chosen);
    }

    /** The keys of the first rows of those columns. */
    public static TextColumn of(int size, Column... columns) {
        if (columns.length == 1) {
            TextColumn text = text(columns[0]);
            return new TextColumn(text.bytes(), text.slices(), size);
        }
        TextColumn[] parts = new TextColumn[columns.length];
        Arrays.setAll(parts, i -> text(columns[i]));
        Bytes keys = new Bytes(16 * size);
        long[] slices = new long[size];
        for (int row = 0; row < slices.length; row++) {
            int start = keys.size();
            for (TextColumn part : parts) {
                // The length keeps ("a,", "b") apart from ("a", ",b").
                appendDigits(keys, part.length(row));
                keys.append((byte) ':');
                if (!part.isNull(row)) {
                    keys.append(part.bytes(), part.start(row), part.length(row));
                }
            }
            slices[row] = TextColumn.slice(start, keys.size() - start);
        }
        return new TextColumn(keys.array(), slices, slices.length);
    }

    /** Takes keys of that many columns apart again, as text. An empty key of one column stands for null. */
    public static TextColumn[] parts(TextColumn keys, int count) {
        long[][] slices = new long[count][keys.size()];
        byte[] bytes = keys.bytes();
        for (int row = 0; row < keys.size(); row++) {
            if (count == 1) {
                slices[0][row] = keys.length(row) > 0 ? keys.slices()[row] : TextColumn.NULL;
                continue;
            }
            int at = keys.start(row);
            for (long[] part : slices) {
                boolean isNull = bytes[at] == '-';
                int length = 0;
                for (; bytes[at] != ':'; at++) {
                    length = isNull ? 0 : 10 * length + (bytes[at] - '0');
                }
                part[row] = isNull ? TextColumn.NULL : TextColumn.slice(at + 1, length);
                at += 1 + length;
            }
        }
        return Arrays.stream(slices)
                .map(part -> new TextColumn(bytes, part, keys.size()))
                .toArray(TextColumn[]::new);
    }

    /** A null key hashes as the empty one. */
    public static long hash(TextColumn keys, int row) {
        return Hash.of(keys.bytes(), Math.max(0, keys.start(row)), Math.max(0, keys.length(row)));
    }

    private static TextColumn text(Column column) {
        if (column instanceof TextColumn text) {
            return text;
        }
        Bytes keys = new Bytes(10 * column.size());
        long[] slices = new long[column.size()];
        for (int row = 0; row < slices.length; row++) {
            int start = keys.size();
            if (column.isNull(row)) {
                slices[row] = TextColumn.NULL;
                continue;
            }
            if (column instanceof LongColumn longs) {
                appendDigits(keys, longs.values()[row]);
            } else {
                appendValue(keys, column.get(row));
            }
            slices[row] = TextColumn.slice(start, keys.size() - start);
        }
        return new TextColumn(keys.array(), slices, slices.length);
    }

    private static void appendValue(Bytes keys, @Nullable Object value) {
        if (value instanceof Double number && number == (double) number.longValue()) {
            appendDigits(keys, number.longValue());
        } else if (value instanceof byte[] bytes) {
            keys.append(Base64.getEncoder().encode(bytes));
        } else if (value instanceof Double number) {
            // Not Double.toString, whose digits differ between Java versions.
            keys.append(NumberOutput.toString(number, true).getBytes(UTF_8));
        } else {
            keys.append(String.valueOf(value).getBytes(UTF_8));
        }
    }

    private static void appendDigits(Bytes keys, long value) {
        keys.resize(NumberOutput.outputLong(value, keys.reserve(MAX_DIGITS), keys.size()));
    }
}
