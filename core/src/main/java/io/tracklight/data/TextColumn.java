package io.tracklight.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Text as slices of one array of valid UTF-8. Selecting rows copies no text, and many rows may share a slice, so a
 * table of names serves as a column through {@link #select}.
 *
 * @param slices for each row, the start in the high half and the length in the low half; {@link #NULL} for no value
 */
public record TextColumn(byte[] bytes, long[] slices, int size) implements Column {
    public static final long NULL = -1;

    public static long slice(int start, int length) {
        return (long) start << 32 | length;
    }

    public static TextColumn of(List<? extends @Nullable String> texts) {
        Builder builder = new Builder(texts.size());
        for (int row = 0; row < texts.size(); row++) {
            builder.setValue(row, texts.get(row));
        }
        return builder.build(texts.size());
    }

    /** Where the row's text starts in {@link #bytes()}; -1 for null. */
    public int start(int row) {
        return (int) (slices[row] >> 32);
    }

    /** In bytes; -1 for null. */
    public int length(int row) {
        return (int) slices[row];
    }

    @Override
    public boolean isNull(int row) {
        return slices[row] == NULL;
    }

    @Override
    public @Nullable String get(int row) {
        return isNull(row) ? null : new String(bytes, start(row), length(row), UTF_8);
    }

    @Override
    public TextColumn select(int[] rows, int count) {
        long[] picked = new long[count];
        for (int i = 0; i < count; i++) {
            picked[i] = slices[rows[i]];
        }
        return new TextColumn(bytes, picked, count);
    }

    @Override
    public long weight() {
        long weight = 8L * size;
        for (int row = 0; row < size; row++) {
            weight += length(row);
        }
        return weight;
    }

    /** Collects a {@link TextColumn}, copying the text. */
    public static final class Builder implements ColumnBuilder {
        private final Bytes text;
        private long[] slices;

        public Builder(int capacity) {
            this(capacity, 12 * capacity);
        }

        public Builder(int capacity, int byteCapacity) {
            text = new Bytes(byteCapacity);
            slices = new long[capacity];
        }

        /** The caller vouches that the bytes are valid UTF-8. */
        public void set(int row, byte[] bytes, int from, int length) {
            put(row, slice(text.size(), length));
            text.append(bytes, from, length);
        }

        @Override
        public void setNull(int row) {
            put(row, NULL);
        }

        @Override
        public void copy(int row, Column from, int fromRow) {
            TextColumn column = (TextColumn) from;
            if (column.isNull(fromRow)) {
                setNull(row);
            } else {
                set(row, column.bytes, column.start(fromRow), column.length(fromRow));
            }
        }

        @Override
        public void setValue(int row, @Nullable Object value) {
            if (value == null) {
                setNull(row);
            } else {
                byte[] bytes = ((String) value).getBytes(UTF_8);
                set(row, bytes, 0, bytes.length);
            }
        }

        private void put(int row, long slice) {
            if (row >= slices.length) {
                slices = Arrays.copyOf(slices, 2 * row + 8);
            }
            slices[row] = slice;
        }

        /** How much text has been set. */
        public int byteCount() {
            return text.size();
        }

        @Override
        public TextColumn build(int size) {
            return new TextColumn(text.array(), slices, size);
        }
    }
}
