package io.tracklight.data;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A batch as bytes, a column at a time. Only the text and origins of its own rows are written. Checkpoints hold this form. */
public final class BatchCodec {
    private static final List<FieldType.Storage> STORAGES = List.of(FieldType.Storage.values());

    private BatchCodec() {}

    public static void write(Batch batch, Bytes out) {
        int size = batch.size();
        out.appendInt(size);
        out.appendInt(batch.columnCount());
        for (int column = 0; column < batch.columnCount(); column++) {
            writeColumn(batch.column(column), size, out);
        }
        writeOrigins(batch, out);
        writeOptional(batch.branches(), size, out);
        writeOptional(batch.watermarks(), size, out);
    }

    /** The batch shares the reader's array, which must not change afterwards. */
    public static Batch read(BytesReader in) {
        int size = in.readInt();
        Column[] columns = new Column[in.readInt()];
        for (int column = 0; column < columns.length; column++) {
            columns[column] = readColumn(in, size);
        }
        Source[] sources = new Source[size];
        long[] places = new long[size];
        int[] parts = new int[size];
        long[] millis = new long[size];
        for (int row = 0; row < size; ) {
            int end = row + in.readInt();
            Arrays.fill(sources, row, end, new Source(in.readLong(), in.readText(), in.readText()));
            Arrays.fill(millis, row, end, in.readLong());
            for (long place = in.readLong(); row < end; row++) {
                place += in.readInt();
                places[row] = place;
                parts[row] = in.readInt();
            }
        }
        Origins origins = new Origins(sources, places, parts, millis, readText(in, size));
        Batch batch = new Batch(columns, origins, in.readByte() == 0 ? null : readLongs(in, size));
        return in.readByte() == 0 ? batch : batch.withWatermarks(readLongs(in, size));
    }

    private static void writeOptional(long @Nullable [] values, int size, Bytes out) {
        out.append((byte) (values == null ? 0 : 1));
        if (values != null) {
            room(out, size).asLongBuffer().put(values, 0, size);
        }
    }

    private static void writeColumn(Column column, int size, Bytes out) {
        if (column instanceof LongColumn longs) {
            out.append((byte) FieldType.Storage.LONG.ordinal());
            room(out, size).asLongBuffer().put(longs.values(), 0, size);
            out.append((byte) (longs.nulls() == null ? 0 : 1));
            for (int row = 0; longs.nulls() != null && row < size; row++) {
                out.append((byte) (longs.isNull(row) ? 1 : 0));
            }
        } else if (column instanceof DoubleColumn doubles) {
            out.append((byte) FieldType.Storage.DOUBLE.ordinal());
            room(out, size).asDoubleBuffer().put(doubles.values(), 0, size);
        } else if (column instanceof TextColumn text) {
            out.append((byte) FieldType.Storage.TEXT.ordinal());
            for (int row = 0; row < size; row++) {
                writeText(text, row, out);
            }
        } else {
            out.append((byte) FieldType.Storage.OBJECT.ordinal());
            for (int row = 0; row < size; row++) {
                ValueCodec.write(column.get(row), out);
            }
        }
    }

    private static Column readColumn(BytesReader in, int size) {
        return switch (STORAGES.get(in.readByte())) {
            case LONG -> {
                long[] values = readLongs(in, size);
                boolean[] nulls = in.readByte() == 0 ? null : new boolean[size];
                for (int row = 0; nulls != null && row < size; row++) {
                    nulls[row] = in.readByte() != 0;
                }
                yield new LongColumn(values, nulls, size);
            }
            case DOUBLE -> {
                double[] values = new double[size];
                view(in, size).asDoubleBuffer().get(values);
                yield new DoubleColumn(values, size);
            }
            case TEXT -> readText(in, size);
            case OBJECT -> {
                ColumnBuilder values = new ObjectColumn.Builder(size);
                for (int row = 0; row < size; row++) {
                    values.setValue(row, ValueCodec.read(in));
                }
                yield values.build(size);
            }
        };
    }

    /** In runs that share a source and an intake time, with each place as the step from the one before. */
    private static void writeOrigins(Batch batch, Bytes out) {
        Origins origins = batch.origins();
        for (int row = 0; row < batch.size(); ) {
            int first = batch.origin(row);
            int end = row + 1;
            while (end < batch.size() && continues(origins, batch.origin(end - 1), batch.origin(end))) {
                end++;
            }
            out.appendInt(end - row);
            out.appendLong(origins.sources()[first].identity());
            out.appendText(origins.sources()[first].label());
            out.appendText(origins.sources()[first].header());
            out.appendLong(origins.intakeMillis()[first]);
            long place = origins.places()[first];
            out.appendLong(place);
            for (; row < end; row++) {
                int origin = batch.origin(row);
                out.appendInt((int) (origins.places()[origin] - place));
                out.appendInt(origins.parts()[origin]);
                place = origins.places()[origin];
            }
        }
        for (int row = 0; row < batch.size(); row++) {
            writeText(origins.texts(), batch.origin(row), out);
        }
    }

    private static boolean continues(Origins origins, int previous, int origin) {
        long step = origins.places()[origin] - origins.places()[previous];
        return step == (int) step
                && origins.intakeMillis()[origin] == origins.intakeMillis()[previous]
                && origins.sources()[origin].equals(origins.sources()[previous]);
    }

    private static void writeText(TextColumn text, int row, Bytes out) {
        if (text.isNull(row)) {
            out.appendInt(-1);
        } else {
            out.appendBlock(text.bytes(), text.start(row), text.length(row));
        }
    }

    private static TextColumn readText(BytesReader in, int size) {
        long[] slices = new long[size];
        for (int row = 0; row < size; row++) {
            int length = in.readInt();
            slices[row] = length < 0 ? TextColumn.NULL : TextColumn.slice(in.skip(length), length);
        }
        return new TextColumn(in.array(), slices, size);
    }

    private static long[] readLongs(BytesReader in, int size) {
        long[] values = new long[size];
        view(in, size).asLongBuffer().get(values);
        return values;
    }

    /** Appends room for that many eight-byte values, and returns a view of it. */
    private static ByteBuffer room(Bytes out, int count) {
        int start = out.size();
        byte[] array = out.reserve(8 * count);
        out.resize(start + 8 * count);
        return ByteBuffer.wrap(array, start, 8 * count).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static ByteBuffer view(BytesReader in, int count) {
        return ByteBuffer.wrap(in.array(), in.skip(8 * count), 8 * count).order(ByteOrder.LITTLE_ENDIAN);
    }
}
