package io.tracklight.operators.tracks;

import io.tracklight.data.Batch;
import io.tracklight.data.BatchGatherer;
import io.tracklight.data.Column;
import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.FieldType;
import io.tracklight.data.Hash;
import io.tracklight.data.LongColumn;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.node.Operator;
import io.tracklight.operators.tracks.AddedFields.Named;
import io.tracklight.time.EventTimes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Collects the records that a node makes up. Each is a copy of one that came in, with a time and event ID of its own. */
final class Events {
    static final Named EVENT_ID = Named.optional(
            "eventIdFieldName",
            FieldType.TEXT,
            "A field for the record's event ID, which is the same when a record is delivered twice.");

    private static final int MOST_AT_ONCE = 2048;

    /**
     * One event.
     *
     * @param mark differs among the events made of one record
     * @param watermark when it became due
     * @param values of the node's fields, but for the event ID
     */
    record Event(Batch batch, int row, long mark, long time, long watermark, List<@Nullable Object> values) {}

    private final EventTimes times;
    private final int timeColumn;
    private final List<Named> named;
    private final AddedFields fields;
    private final long node;
    private final List<Event> events = new ArrayList<>();

    /** The last of the named fields is {@link #EVENT_ID}. */
    Events(Schema input, List<Named> named, AddedFields fields, String nodeName) {
        times = new EventTimes(input);
        timeColumn = input.column(Role.TIME);
        this.named = named;
        this.fields = fields;
        node = Hash.of(nodeName);
    }

    void add(Event event, Operator.Output out) {
        events.add(event);
        if (events.size() == MOST_AT_ONCE) {
            flush(out);
        }
    }

    void flush(Operator.Output out) {
        if (events.isEmpty()) {
            return;
        }
        Batch batch = copies();
        Column[] added = new Column[named.size()];
        for (int field = 0; field < added.length; field++) {
            ColumnBuilder values = ColumnBuilder.of(named.get(field).field().type(), events.size());
            for (int row = 0; row < events.size(); row++) {
                List<@Nullable Object> given = events.get(row).values;
                if (field < given.size()) {
                    values.setValue(row, given.get(field));
                } else {
                    values.setValue(row, fields.writes(EVENT_ID) ? batch.eventId(row) : null);
                }
            }
            added[field] = values.build(events.size());
        }
        events.clear();
        out.emit(fields.append(batch, added));
    }

    private Batch copies() {
        BatchGatherer gatherer = new BatchGatherer();
        events.forEach(event -> gatherer.add(event.batch, event.row));
        Batch batch = gatherer.build();
        for (int row = 0; row < events.size(); row++) {
            // As if taken in that much later; else the nodes downstream would find its time too far ahead.
            long later = times.has(batch, row) ? events.get(row).time - times.of(batch, row) : 0;
            batch.origins().intakeMillis()[row] += later / 1000;
        }
        if (timeColumn >= 0) {
            batch = batch.withColumn(timeColumn, new LongColumn(each(Event::time), null, events.size()));
        }
        return batch.branched(each(event -> Hash.combine(node, event.mark))).withWatermarks(each(Event::watermark));
    }

    private long[] each(ToLongFunction<Event> value) {
        return events.stream().mapToLong(value).toArray();
    }
}
