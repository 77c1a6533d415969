package io.tracklight.node;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.FieldType;
import io.tracklight.data.Origins;
import io.tracklight.data.Source;
import io.tracklight.data.TextColumn;
import java.util.Arrays;
import java.util.List;

/**
 * Collects a receiver's next batch. A decoder sets every column at {@link #row()}, and then accepts or rejects the
 * record. For one thread.
 */
public final class Intake {
    /**
     * The records at which a batch is full. Enough to make Storm's cost per tuple small, and few enough for a batch to stay
     * in a core's cache. It is round, so that a sender's requests of 100 or 500 records divide it.
     */
    public static final int MAX_RECORDS = 2000;

    private static final int MAX_TEXT_BYTES = 256 * 1024;

    /** What a dead letter keeps of a record that is itself too long. */
    private static final int MAX_REJECTED_BYTES = 1024 * 1024;

    private final List<FieldType> types;
    private final Rejects rejects;
    private final ColumnBuilder[] columns;
    private Origins.Builder origins = new Origins.Builder(0, 0);
    private long millis;
    private int seen;
    private int limit = MAX_RECORDS;

    public Intake(List<FieldType> types, Rejects rejects) {
        this.types = types;
        this.rejects = rejects;
        columns = new ColumnBuilder[types.size()];
        Arrays.setAll(columns, column -> ColumnBuilder.of(types.get(column), 0));
    }

    /** Sets the intake time of the records that follow. The runtime sets it to now before each poll. */
    public void takenInAt(long epochMillis) {
        millis = epochMillis;
    }

    /** Counts as full after that many more records, until the next batch; for pacing. */
    public void limit(int records) {
        limit = (int) Math.min(MAX_RECORDS, (long) seen + records);
    }

    public boolean isFull() {
        return seen >= limit || origins.textBytes() >= MAX_TEXT_BYTES;
    }

    /** Records accepted or rejected since the last batch. */
    public int seen() {
        return seen;
    }

    /** The row that the record at hand goes into. */
    public int row() {
        return origins.size();
    }

    /** Valid until the next {@link #take()}. */
    public ColumnBuilder column(int column) {
        return columns[column];
    }

    /** Keeps the record at {@link #row()}, with a copy of its original text. */
    public void accept(Source source, long place, int part, byte[] text, int from, int length) {
        origins.add(source, place, part, millis, text, from, length);
        seen++;
    }

    /** Sends a record to the dead letters; the reason and detail are as for {@link Rejects#reject}. */
    public void reject(
            Source source, long place, int part, byte[] text, int from, int length, String reason, String detail) {
        int kept = Math.min(length, MAX_REJECTED_BYTES);
        Origins.Builder origin = new Origins.Builder(1, kept);
        origin.add(source, place, part, millis, text, from, kept);
        rejects.reject(new Batch(new Column[0], origin.build()), 0, reason, detail);
        seen++;
    }

    /** Takes the accepted records, and starts the next batch with room for about as many. */
    public Batch take() {
        int size = origins.size();
        int capacity = Math.min(size + size / 8, MAX_RECORDS);
        Column[] built = new Column[columns.length];
        for (int column = 0; column < built.length; column++) {
            built[column] = columns[column].build(size);
            columns[column] = columns[column] instanceof TextColumn.Builder text
                    ? new TextColumn.Builder(capacity, roomLike(text.byteCount()))
                    : ColumnBuilder.of(types.get(column), capacity);
        }
        Batch batch = new Batch(built, origins.build());
        origins = new Origins.Builder(capacity, roomLike(origins.textBytes()));
        seen = 0;
        limit = MAX_RECORDS;
        return batch;
    }

    private static int roomLike(int bytes) {
        int usual = Math.min(bytes, MAX_TEXT_BYTES);
        return usual + usual / 32;
    }
}
