package io.tracklight.connector.websocket;

import io.tracklight.data.Batch;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.LongColumn;
import io.tracklight.data.Schema;
import io.tracklight.data.TextColumn;
import io.tracklight.format.RowEncoder;
import io.tracklight.node.Encoder;
import io.tracklight.node.Fencing;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes a message for each record that one geofence has marked as an event. */
final class EventEncoder {
    private final int statusColumn;
    private final TextColumn words;
    private final TextColumn statuses;
    private final Encoder encoder;

    private EventEncoder(Schema schema, Fencing.Events events) {
        statusColumn = schema.indexOf(events.statusField());
        words = TextColumn.of(List.copyOf(events.statuses().keySet()));
        statuses = TextColumn.of(List.copyOf(events.statuses().values()));
        RowEncoder.Template template = LayerMessages.template(
                "Event",
                schema.append(
                        List.of(new Field("status", FieldType.TEXT, true), new Field("key", FieldType.INT64, true))));
        template.text("\"status\":").value(schema.size());
        template.text(",\"key\":").value(schema.size() + 1);
        for (String field : List.of(events.fenceIdField(), events.fenceNameField())) {
            if (schema.indexOf(field) >= 0) {
                template.text(field.equals(events.fenceIdField()) ? ",\"fenceId\":" : ",\"fence\":")
                        .value(schema.indexOf(field));
            }
        }
        encoder = LayerMessages.encoder(template.text(","));
    }

    /** One for each status field that is still there. Geofences on merged branches share theirs. */
    static List<EventEncoder> of(Schema schema, List<Fencing> fencing) {
        Map<Integer, Fencing.Events> byColumn = new TreeMap<>();
        for (Fencing each : fencing) {
            Fencing.Events events = each.events();
            int column = events == null ? -1 : schema.indexOf(events.statusField());
            if (events != null && column >= 0 && schema.field(column).type() == FieldType.TEXT) {
                byColumn.merge(column, events, EventEncoder::joined);
            }
        }
        return byColumn.values().stream()
                .map(events -> new EventEncoder(schema, events))
                .toList();
    }

    private static Fencing.Events joined(Fencing.Events one, Fencing.Events other) {
        Map<String, String> statuses = new HashMap<>(other.statuses());
        statuses.putAll(one.statuses());
        return new Fencing.Events(one.statusField(), one.fenceIdField(), one.fenceNameField(), statuses);
    }

    /** The result is the caller's to keep. */
    Encoder.Encoded encode(Batch batch) {
        TextColumn column = (TextColumn) batch.column(statusColumn);
        int[] rows = new int[batch.size()];
        int[] kinds = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            kinds[count] = kindOf(column, row);
            rows[count] = row;
            count += kinds[count] < 0 ? 0 : 1;
        }
        long[] keys = new long[count];
        Arrays.setAll(keys, i -> batch.eventHash(rows[i]) + statusColumn);
        Encoder.Encoded events = encoder.encode(
                batch.select(rows, count).append(statuses.select(kinds, count), new LongColumn(keys, null, count)));
        return new Encoder.Encoded(
                Arrays.copyOf(events.bytes(), events.length()),
                Arrays.copyOf(events.ends(), count),
                count,
                events.lineEndLength());
    }

    private int kindOf(TextColumn column, int row) {
        int from = column.start(row);
        int length = column.length(row);
        for (int kind = 0; kind < words.size(); kind++) {
            int start = words.start(kind);
            if (length == words.length(kind)
                    && Arrays.equals(column.bytes(), from, from + length, words.bytes(), start, start + length)) {
                return kind;
            }
        }
        return -1;
    }
}
