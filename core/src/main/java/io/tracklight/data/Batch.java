package io.tracklight.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Records as immutable typed columns, one for each field of the stream's {@link Schema}. A changed batch shares all
 * that it does not change, and passes between the threads of a worker by reference.
 */
public final class Batch {
    private static final byte[] HEX = "0123456789abcdef".getBytes(ISO_8859_1);
    private static final int HEX_DIGITS = 16;

    private final Column[] columns;
    private final int size;
    private final Origins origins;
    private final int[] originRows;
    private final long @Nullable [] branches;
    private final long @Nullable [] watermarks;

    /** Row i comes from origin i. */
    public Batch(Column[] columns, Origins origins) {
        this(columns, origins, null);
    }

    /** Row i comes from origin i, and has the i-th {@link #branch}; null when all are 0. */
    public Batch(Column[] columns, Origins origins, long @Nullable [] branches) {
        this(columns, origins.size(), origins, new int[origins.size()], branches, null);
        Arrays.setAll(originRows, row -> row);
    }

    private Batch(
            Column[] columns,
            int size,
            Origins origins,
            int[] originRows,
            long @Nullable [] branches,
            long @Nullable [] watermarks) {
        this.columns = columns;
        this.size = size;
        this.origins = origins;
        this.originRows = originRows;
        this.branches = branches;
        this.watermarks = watermarks;
    }

    public int size() {
        return size;
    }

    public int columnCount() {
        return columns.length;
    }

    public Column column(int column) {
        return columns[column];
    }

    public Origins origins() {
        return origins;
    }

    /** The row's index in {@link #origins()}. */
    public int origin(int row) {
        return originRows[row];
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
        int origin = originRows[row];
        byte[] place = Long.toString(origins.places()[origin]).getBytes(ISO_8859_1);
        byte[] id = new byte[2 * (HEX_DIGITS + 1) + place.length];
        writeHex(origins.sources()[origin].identity(), id, 0);
        System.arraycopy(place, 0, id, HEX_DIGITS + 1, place.length);
        writeHex(variant(row), id, id.length - HEX_DIGITS);
        id[HEX_DIGITS] = id[id.length - HEX_DIGITS - 1] = '-';
        return id;
    }

    private static void writeHex(long value, byte[] out, int at) {
        for (int digit = 0; digit < HEX_DIGITS; digit++) {
            out[at + digit] = HEX[(int) (value >>> (60 - 4 * digit)) & 15];
        }
    }

    /** A hash of all that makes the {@link #eventId}. */
    public long eventHash(int row) {
        int origin = originRows[row];
        return Hash.combine(Hash.combine(origins.sources()[origin].identity(), origins.places()[origin]), variant(row));
    }

    private long variant(int row) {
        int origin = originRows[row];
        TextColumn texts = origins.texts();
        long text = Hash.of(texts.bytes(), texts.start(origin), texts.length(origin));
        return Hash.combine(Hash.combine(text, origins.parts()[origin]), branch(row));
    }

    /** The first {@code count} of those rows. Rows that repeat need {@link #branched} to get their own event IDs. */
    public Batch select(int[] rows, int count) {
        if (isIdentity(rows, count)) {
            return this;
        }
        Column[] picked = new Column[columns.length];
        for (int column = 0; column < picked.length; column++) {
            picked[column] = columns[column].select(rows, count);
        }
        int[] pickedOrigins = new int[count];
        for (int i = 0; i < count; i++) {
            pickedOrigins[i] = originRows[rows[i]];
        }
        return new Batch(
                picked, count, origins, pickedOrigins, select(branches, rows, count), select(watermarks, rows, count));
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
        return new Batch(replaced, size, origins, originRows, branches, watermarks);
    }

    public Batch withColumn(int column, Column values) {
        Column[] changed = columns.clone();
        changed[column] = values;
        return withColumns(changed);
    }

    public Batch append(Column... added) {
        Column[] changed = Arrays.copyOf(columns, columns.length + added.length);
        System.arraycopy(added, 0, changed, columns.length, added.length);
        return withColumns(changed);
    }

    /** Keeps those columns, in that order. */
    public Batch project(int[] kept) {
        Column[] changed = new Column[kept.length];
        Arrays.setAll(changed, i -> columns[kept[i]]);
        return withColumns(changed);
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
        for (Column column : columns) {
            weight += column.weight();
        }
        return weight;
    }
}
