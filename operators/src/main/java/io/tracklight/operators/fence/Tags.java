package io.tracklight.operators.fence;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.Hash;
import io.tracklight.data.LongColumn;
import io.tracklight.data.TextColumn;
import io.tracklight.time.EventTimes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Collects the records that a task makes of one batch, and turns them into columns. Those of one position come out as
 * exits, crossings, stays and last {@code OUTSIDE}, each kind in the order in which it was added.
 */
final class Tags {
    private static final Reason[] REASONS = Reason.values();

    /** Where fences overlap, a batch makes many times its size. Those go on in parts that fit a core's cache. */
    private static final int FULL = 3072;

    private final TagFields fields;

    /** By reason: 1 if its status is written, else 0. */
    private final int[] written = new int[REASONS.length];

    /** By reason. The node's name is in it, so that two geofences on one stream share no event ID. */
    private final long[] statusMarks = new long[REASONS.length];

    private int[] rows = new int[0];
    private int[] fences = new int[0];
    private int[] reasons = new int[0];
    private long[] durations = new long[0];
    private long[] marks = new long[0];
    private int size;

    /** By row of the input: 1 if the object counts as in a fence. */
    private long[] within = new long[0];

    // Of the position at hand.
    private int firstStay;
    private boolean stayed;
    private boolean left;
    private int whyOutside;

    Tags(TagFields fields, String nodeName) {
        this.fields = fields;
        for (Reason reason : REASONS) {
            written[reason.ordinal()] = fields.writes(reason.status()) ? 1 : 0;
            statusMarks[reason.ordinal()] =
                    Hash.combine(Hash.of(nodeName), Hash.of(reason.status().name()));
        }
    }

    void startBatch(int inputRows) {
        if (within.length < inputRows) {
            within = new long[inputRows];
        }
    }

    void startPosition() {
        firstStay = size;
        stayed = false;
        left = false;
        whyOutside = Reason.IN_NO_FENCE.ordinal();
    }

    /** Adds a record for that row of the input and a fence of the catalog that the object is in. */
    void addStay(int row, int fence, Reason reason, long duration) {
        stayed = true;
        add(row, fence, reason.ordinal(), duration);
    }

    void addExit(int row, int fence, Reason reason, long duration) {
        left = true;
        addBeforeStays(row, fence, reason.ordinal(), duration);
    }

    void addCrossing(int row, int fence) {
        addBeforeStays(row, fence, Reason.CROSSED.ordinal(), EventTimes.NEVER);
    }

    /** Gives the reason, should the position turn out to be {@code OUTSIDE}. Of several, the latest in the enum wins. */
    void explainOutside(Reason reason) {
        whyOutside = Math.max(whyOutside, reason.ordinal());
    }

    void endPosition(int row, FenceCatalog catalog) {
        within[row] = stayed ? 1 : 0;
        if (!stayed && !left) {
            add(row, catalog.none(), whyOutside, EventTimes.NEVER);
        }
    }

    private void addBeforeStays(int row, int fence, int reason, long duration) {
        if (written[reason] != 0) {
            add(row, fence, reason, duration);
            for (int i = size - 1; i > firstStay; i--) {
                set(i, fences[i - 1], reasons[i - 1], durations[i - 1]);
            }
            set(firstStay++, fence, reason, duration);
        }
    }

    private void add(int row, int fence, int reason, long duration) {
        if (size == rows.length) {
            grow();
        }
        rows[size] = row;
        set(size, fence, reason, duration);
        size += written[reason];
    }

    private void set(int at, int fence, int reason, long duration) {
        fences[at] = fence;
        reasons[at] = reason;
        durations[at] = duration;
    }

    boolean isFull() {
        return size >= FULL;
    }

    /** The records added since the last call. */
    Batch drain(Batch input, FenceCatalog catalog) {
        Batch records = input.select(rows, size).branched(marks(catalog));
        List<Column> added = new ArrayList<>();
        for (TagFields.Tag tag : fields.tags()) {
            added.add(
                    switch (tag) {
                        case WITHIN -> new LongColumn(within, null, input.size()).select(rows, size);
                        case STATUS -> fields.statusWords().select(reasons, size);
                        case FENCE_ID -> catalog.ids().select(fences, size);
                        case FENCE_NAME -> catalog.names().select(fences, size);
                        case EVENT_ID -> eventIds(records);
                        case DURATION -> seconds();
                        case REASON -> fields.reasonWords().select(reasons, size);
                    });
        }
        for (int attribute : fields.copiedAttributes()) {
            added.add(catalog.attribute(attribute).select(fences, size));
        }
        size = 0;
        return records.append(added.toArray(Column[]::new));
    }

    private long[] marks(FenceCatalog catalog) {
        for (int i = 0; i < size; i++) {
            marks[i] = catalog.idHash(fences[i]) + statusMarks[reasons[i]];
        }
        return marks;
    }

    private DoubleColumn seconds() {
        double[] seconds = new double[size];
        for (int i = 0; i < size; i++) {
            seconds[i] = durations[i] == EventTimes.NEVER ? Double.NaN : durations[i] / 1e6;
        }
        return new DoubleColumn(seconds, size);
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
        reasons = Arrays.copyOf(reasons, capacity);
        durations = Arrays.copyOf(durations, capacity);
        marks = new long[capacity];
    }
}
