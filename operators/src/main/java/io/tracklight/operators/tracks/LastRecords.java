package io.tracklight.operators.tracks;

import static java.util.Objects.requireNonNull;

import io.tracklight.data.Batch;
import io.tracklight.data.BatchCodec;
import io.tracklight.data.BatchGatherer;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Column;
import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.Field;
import io.tracklight.data.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Each object's last record, for the events that its silence raises. A record is kept by pointing into its batch; once
 * the batches that may be held that way far outweigh the records, these are copied out.
 */
final class LastRecords {
    private static final long SLACK_BYTES = 16 << 20;
    private static final int ROWS_IN_A_COPY = 2048;

    private final List<Field> fields;
    private @Nullable Batch[] batches = new Batch[0];
    private int[] rows = new int[0];
    private @Nullable Batch newest;
    private long copiedBytes;
    private long heldBytes;

    LastRecords(Schema schema) {
        fields = schema.fields();
    }

    void keep(int slot, Batch batch, int row) {
        if (batch != newest) {
            if (heldBytes > SLACK_BYTES + 4 * copiedBytes) {
                copyOut();
            }
            newest = batch;
            heldBytes += batch.weight();
        }
        put(slot, batch, row);
    }

    private void put(int slot, Batch batch, int row) {
        if (slot >= rows.length) {
            rows = Arrays.copyOf(rows, 2 * slot + 16);
            batches = Arrays.copyOf(batches, rows.length);
        }
        batches[slot] = batch;
        rows[slot] = row;
    }

    boolean has(int slot) {
        return slot < rows.length && batches[slot] != null;
    }

    Batch batch(int slot) {
        return requireNonNull(batches[slot]);
    }

    int row(int slot) {
        return rows[slot];
    }

    void drop(int slot) {
        batches[slot] = null;
    }

    private void copyOut() {
        int[] slots = IntStream.range(0, rows.length).filter(this::has).toArray();
        heldBytes = 0;
        copiedBytes = 0;
        for (int from = 0; from < slots.length; from += ROWS_IN_A_COPY) {
            int count = Math.min(ROWS_IN_A_COPY, slots.length - from);
            BatchGatherer gatherer = new BatchGatherer();
            for (int i = from; i < from + count; i++) {
                gatherer.add(batch(slots[i]), rows[slots[i]]);
            }
            Batch copy = gatherer.build();
            for (int row = 0; row < count; row++) {
                put(slots[from + row], copy, row);
            }
            copiedBytes += copy.weight();
        }
    }

    void saveHeader(Bytes header) {
        header.appendInt(fields.size());
        fields.forEach(field -> header.appendText(field.toString()));
    }

    void save(int slot, Bytes value) {
        value.append((byte) (has(slot) ? 1 : 0));
        if (has(slot)) {
            BatchCodec.write(batch(slot).select(new int[] {rows[slot]}, 1), value);
        }
    }

    /** Gives what reads a slot's record back. A field that the model has gained since is null in it. */
    ObjIntConsumer<BytesReader> restore(BytesReader header) {
        List<String> saved =
                Stream.generate(header::readText).limit(header.readInt()).toList();
        int[] sources = fields.stream()
                .mapToInt(field -> saved.indexOf(field.toString()))
                .toArray();
        return (value, slot) -> {
            if (value.readByte() != 0) {
                Batch record = BatchCodec.read(value);
                Column[] columns = new Column[sources.length];
                Arrays.setAll(columns, i -> sources[i] < 0 ? nullOf(fields.get(i)) : record.column(sources[i]));
                put(slot, record.withColumns(columns), 0);
                // It points into the checkpoint's bytes, so the next batch has it copied out.
                heldBytes = Long.MAX_VALUE;
            }
        };
    }

    private static Column nullOf(Field field) {
        ColumnBuilder column = ColumnBuilder.of(field.type(), 1);
        column.setNull(0);
        return column.build(1);
    }
}
