package io.tracklight.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Records as immutable typed columns, one for each field of the stream's {@link Schema}. A changed batch shares all
 * that it does not change, and passes between the threads of a worker by reference.
 */
public final class Batch {
    private static final int HEX_DIGITS = 16;

    /** Those rows of a column, not copied yet. Columns that were selected together share the array. */
    private record Picked(Column from, int[] rows) {}

    /** A {@link Column} or a {@link Picked} for each field. Threads may race to replace the second by an equal first. */
    private final Object[] columns;

    private final int size;
    private final Origins origins;
    /** Null while row i comes from origin i. */
    private final int @Nullable [] originRows;

    private final long @Nullable [] branches;
    private final long @Nullable [] watermarks;

    /** Row i comes from origin i. */
    public Batch(Column[] columns, Origins origins) {
        this(columns, origins, null);
    }

    /** Row i comes from origin i, and has the i-th {@link #branch}; null when all are 0. */
    public Batch(Column[] columns, Origins origins, long @Nullable [] branches) {
        this(slots(columns), origins.size(), origins, null, branches, null);
    }

    private Batch(
            Object[] columns,
            int size,
            Origins origins,
            int @Nullable [] originRows,
            long @Nullable [] branches,
            long @Nullable [] watermarks) {
        this.columns = columns;
        this.size = size;
        this.origins = origins;
        this.originRows = originRows;
        this.branches = branches;
        this.watermarks = watermarks;
    }

    private static Object[] slots(Column[] columns) {
        return Arrays.copyOf(columns, columns.length, Object[].class);
    }

    public int size() {
        return size;
    }

    public int columnCount() {
        return columns.length;
    }

    public Column column(int column) {
        Object slot = columns[column];
        if (slot instanceof Picked picked) {
            slot = picked.from.select(picked.rows, size);
            columns[column] = slot;
        }
        return (Column) slot;
    }

    public Origins origins() {
        return origins;
    }

    /** The row's index in {@link #origins()}. */
    public int origin(int row) {
        return originRows == null ? row : originRows[row];
    }

    /** What the nodes so far have added to tell this record from others of the same origin. */
    public long branch(int row) {
        return branches == null ? 0 : branches[row];
    }

    /**
     * How far event time had come in the record's partition when it was read, in microseconds. {@code Long.MIN_VALUE}
     * where no node downstream follows time.
     */
    public long watermark(int row) {
        return watermarks == null ? Long.MIN_VALUE : watermarks[row];
    }

    long @Nullable [] branches() {
        return branches;
    }

    long @Nullable [] watermarks() {
        return watermarks;
    }

    /**
     * The record's event ID: the same on every replay, and different for every other record. The original text is part
     * of it, so that a source that was replaced unnoticed still cannot repeat an ID.
     */
    public String eventId(int row) {
        return new String(eventIdBytes(row), ISO_8859_1);
    }

    /** The {@link #eventId} in ASCII. */
    public byte[] eventIdBytes(int row) {
        int origin = origin(row);
        byte[] place = Long.toString(origins.places()[origin]).getBytes(ISO_8859_1);
        byte[] id = new byte[2 * (HEX_DIGITS + 1) + place.length];
        writeHex(origins.sources()[origin].identity(), id, 0);
        System.arraycopy(place, 0, id, HEX_DIGITS + 1, place.length);
        writeHex(variant(row), id, id.length - HEX_DIGITS);
        id[HEX_DIGITS] = id[id.length - HEX_DIGITS - 1] = '-';
        return id;
    }

    private static void writeHex(long value, byte[] out, int at) {
        Bytes.putLong(out, at, hex((int) (value >>> 32)));
        Bytes.putLong(out, at + 8, hex((int) value));
    }

    /** The eight hexadecimal digits, one to a byte, the first in the lowest. */
    private static long hex(int value) {
        long digits = Integer.toUnsignedLong(value);
        digits = (digits | digits << 16) & 0x0000FFFF0000FFFFL;
        digits = (digits | digits << 8) & 0x00FF00FF00FF00FFL;
        digits = (digits | digits << 4) & 0x0F0F0F0F0F0F0F0FL;
        long letters = (digits + 0x0606060606060606L) >>> 4 & 0x0101010101010101L;
        return Long.reverseBytes(digits + 0x3030303030303030L + letters * ('a' - '0' - 10));
    }

    /** A hash of all that makes the {@link #eventId}. */
    public long eventHash(int row) {
        int origin = origin(row);
        return Hash.combine(Hash.combine(origins.sources()[origin].identity(), origins.places()[origin]), variant(row));
    }

    private long variant(int row) {
        int origin = origin(row);
        TextColumn texts = origins.texts();
        long text = Hash.of(texts.bytes(), texts.start(origin), texts.length(origin));
        return Hash.combine(Hash.combine(text, origins.parts()[origin]), branch(row));
    }

    /**
     * The first {@code count} of those rows. Rows that repeat need {@link #branched} to get their own event IDs. A column
     * is copied only when it is read, so a chain of filters pays once for those that pass through.
     */
    public Batch select(int[] rows, int count) {
        if (isIdentity(rows, count)) {
            return this;
        }
        int[] own = Arrays.copyOf(rows, count);
        IdentityHashMap<int[], int[]> narrowed = new IdentityHashMap<>(4);
        Object[] picked = new Object[columns.length];
        for (int column = 0; column < picked.length; column++) {
            Object slot = columns[column];
            picked[column] = slot instanceof Picked earlier
                    ? new Picked(earlier.from, narrowed.computeIfAbsent(earlier.rows, before -> select(before, own)))
                    : new Picked((Column) slot, own);
        }
        int[] pickedOrigins =
                originRows == null ? own : narrowed.computeIfAbsent(originRows, before -> select(before, own));
        return new Batch(
                picked, count, origins, pickedOrigins, select(branches, rows, count), select(watermarks, rows, count));
    }

    private static int[] select(int[] values, int[] rows) {
        int[] picked = new int[rows.length];
        for (int i = 0; i < picked.length; i++) {
            picked[i] = values[rows[i]];
        }
        return picked;
    }

    private long @Nullable [] select(long @Nullable [] values, int[] rows, int count) {
        return values == null
                ? null
                : new LongColumn(values, null, size).select(rows, count).values();
    }

    private boolean isIdentity(int[] rows, int count) {
        if (count != size) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            if (rows[i] != i) {
                return false;
            }
        }
        return true;
    }

    /** The same records with other columns. */
    public Batch withColumns(Column... replaced) {
        return withSlots(slots(replaced));
    }

    public Batch withColumn(int column, Column values) {
        Object[] changed = columns.clone();
        changed[column] = values;
        return withSlots(changed);
    }

    public Batch append(Column... added) {
        Object[] changed = Arrays.copyOf(columns, columns.length + added.length);
        System.arraycopy(added, 0, changed, columns.length, added.length);
        return withSlots(changed);
    }

    /** Keeps those columns, in that order. */
    public Batch project(int[] kept) {
        Object[] changed = new Object[kept.length];
        Arrays.setAll(changed, i -> columns[kept[i]]);
        return withSlots(changed);
    }

    private Batch withSlots(Object[] slots) {
        return new Batch(slots, size, origins, originRows, branches, watermarks);
    }

    /**
     * Tells apart the records that a node makes of one input record.
     *
     * @param marks for each row, a number that depends on the data alone and differs among those records
     */
    public Batch branched(long[] marks) {
        long[] mixed = new long[size];
        for (int row = 0; row < size; row++) {
            mixed[row] = Hash.combine(branch(row), marks[row]);
        }
        return new Batch(columns, size, origins, originRows, mixed, watermarks);
    }

    /** The records as they reach a merge from that node. One that comes along two paths is then two records. */
    public Batch byWayOf(String input) {
        long[] marks = new long[size];
        Arrays.fill(marks, Hash.of(input));
        return branched(marks);
    }

    public Batch withWatermarks(long[] ofRows) {
        return new Batch(columns, size, origins, originRows, branches, ofRows);
    }

    /** About how much memory the batch holds on to. */
    public long weight() {
        long weight = origins.texts().bytes().length + 36L * origins.size();
        for (int column = 0; column < columns.length; column++) {
            weight += column(column).weight();
        }
        return weight;
    }
}
