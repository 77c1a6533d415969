package io.tracklight.operators.fence;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.Hash;
import io.tracklight.data.LongColumn;
import io.tracklight.data.TextColumn;
import io.tracklight.operators.fence.index.Hits;
import java.util.Arrays;

/** Collects the records that a task makes of one batch, and turns them into columns. */
final class Tags {
    private final TagFields fields;
    /** By status: 1 if it is written, else 0. */
    private final int[] written = new int[Status.values().length];
    /** By status. The node's name is in it, so that two geofences on one stream share no event ID. */
    private final long[] statusMarks = new long[Status.values().length];

    private int[] rows = new int[0];
    private int[] fences = new int[0];
    private int[] statuses = new int[0];
    private long[] marks = new long[0];
    private int size;

    Tags(TagFields fields, String nodeName) {
        this.fields = fields;
        for (Status status : Status.values()) {
            written[status.ordinal()] = fields.writes(status) ? 1 : 0;
            statusMarks[status.ordinal()] = Hash.combine(Hash.of(nodeName), Hash.of(status.name()));
        }
    }

    /** Adds a record for that row of the input and that fence of the catalog, if its status is one to write. */
    void add(int row, int fence, Status status) {
        if (size == rows.length) {
            grow();
        }
        rows[size] = row;
        fences[size] = fence;
        statuses[size] = status.ordinal();
        size += written[status.ordinal()];
    }

    /** The records added since the last call. */
    Batch drain(Batch input, Hits hits, FenceCatalog catalog) {
        for (int i = 0; i < size; i++) {
            marks[i] = catalog.idHash(fences[i]) + statusMarks[statuses[i]];
        }
        Batch records = input.select(rows, size).branched(marks);
        Column[] added = new Column[fields.tags().size()];
        for (int i = 0; i < added.length; i++) {
            added[i] = switch (fields.tags().get(i)) {
                case WITHIN -> within(hits);
                case STATUS -> fields.words().select(statuses, size);
                case FENCE_ID -> catalog.ids().select(fences, size);
                case FENCE_NAME -> catalog.names().select(fences, size);
                case EVENT_ID -> eventIds(records);
            };
        }
        size = 0;
        return records.append(added);
    }

    private LongColumn within(Hits hits) {
        long[] within = new long[size];
        for (int i = 0; i < within.length; i++) {
            within[i] = Math.min(hits.count(rows[i]), 1);
        }
        return new LongColumn(within, null, size);
    }

    private static TextColumn eventIds(Batch records) {
        TextColumn.Builder ids = new TextColumn.Builder(records.size(), 48 * records.size());
        for (int row = 0; row < records.size(); row++) {
            ids.setValue(row, records.eventId(row));
        }
        return ids.build(records.size());
    }

    private void grow() {
        int capacity = 2 * size + 16;
        rows = Arrays.copyOf(rows, capacity);
        fences = Arrays.copyOf(fences, capacity);
        statuses = Arrays.copyOf(statuses, capacity);
        marks = new long[capacity];
    }
}
