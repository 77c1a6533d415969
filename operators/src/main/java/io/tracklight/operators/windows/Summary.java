package io.tracklight.operators.windows;

import io.tracklight.data.FeatureType;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Span;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.time.EventTimes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The record that a window puts out: the key's fields, the start and the end, the aggregates, and then two hidden
 * columns, the time and the whole key.
 */
record Summary(String nodeName, GroupKey key, EventTimes times, List<Aggregate> aggregates, Schema output) {
    private static final Key<List<Settings>> AGGREGATES = Key.withDefault(
            "aggregates",
            ValueType.listOf(Aggregate.TYPE),
            "[{\"function\": \"count\"}]",
            "The figures of each window.");
    private static final Key<Text> START = Key.withDefault(
            "startFieldName",
            ValueType.NAME,
            "\"windowStart\"",
            "The field for the start. An empty name leaves it out.");
    private static final Key<Text> END = Key.withDefault(
            "endFieldName", ValueType.NAME, "\"windowEnd\"", "The field for the end. An empty name leaves it out.");
    private static final Key<Text> EVENT_ID = Key.withDefault(
            "eventIdFieldName",
            ValueType.NAME,
            "\"\"",
            "A field for the event ID, which follows from the window and the records in it.");

    static final List<Key<?>> KEYS = List.of(AGGREGATES, START, END, EVENT_ID);

    static Summary of(Settings settings, Schema input, GroupKey key, PlanContext context) {
        List<Field> fields = new ArrayList<>();
        for (Field field : key.fields()) {
            // A key is text, and only plain values can be read back from that.
            fields.add(
                    field.type().storage() == FieldType.Storage.OBJECT
                            ? new Field(field.name(), FieldType.TEXT)
                            : field);
        }
        add(named(START, FieldType.DATETIME, settings), settings.span(START), START, fields, context);
        add(named(END, FieldType.DATETIME, settings), settings.span(END), END, fields, context);
        List<Aggregate> aggregates = new ArrayList<>();
        for (Settings each : settings.get(AGGREGATES)) {
            Aggregate aggregate = Aggregate.of(each, input, context);
            aggregates.add(aggregate);
            add(aggregate.output(), each.span(Aggregate.NAME), Aggregate.NAME, fields, context);
        }
        add(named(EVENT_ID, FieldType.TEXT, settings), settings.span(EVENT_ID), EVENT_ID, fields, context);
        int time = fields.size();
        fields.add(new Field("time", FieldType.DATETIME, true));
        fields.add(new Field("key", FieldType.TEXT, true));
        Map<Role, Integer> roles = Map.of(Role.TIME, time, Role.ID, key.fields().size() == 1 ? 0 : time + 1);
        Schema output = new Schema(fields, roles, FeatureType.TABULAR, input.epsg(), input.time());
        return new Summary(context.nodeName(), key, new EventTimes(input), aggregates, output);
    }

    private static Field named(Key<Text> key, FieldType type, Settings settings) {
        String name = settings.get(key).value();
        return new Field(name, type, name.isEmpty());
    }

    private static void add(Field field, Span span, Key<Text> key, List<Field> fields, PlanContext context) {
        if (!field.hidden() && fields.stream().anyMatch(other -> other.name().equalsIgnoreCase(field.name()))) {
            context.diagnostics()
                    .error(
                            span,
                            "there is already a field called " + Spelling.quote(field.name()),
                            "give another in `" + key.name() + "`");
        }
        fields.add(field);
    }

    boolean writesEventId() {
        return !output.field(output.column(Role.TIME) - 1).hidden();
    }

    /** What the saved panes depend on. */
    String layout() {
        return aggregates + " by " + key.fields().stream().map(Field::type).toList();
    }
}
