package io.tracklight.operators.fence;

import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.data.TextColumn;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Span;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.Fencing;
import io.tracklight.node.PlanContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a {@link GeoTaggerMapper} writes: which fields it appends, for which statuses, in which words. */
final class TagFields {
    /** The fields that can be appended, in their order. */
    enum Tag {
        WITHIN,
        STATUS,
        FENCE_ID,
        FENCE_NAME,
        EVENT_ID,
        DURATION,
        REASON
    }

    private static final Key<Text> WITHIN =
            fieldKey("withinFieldName", "geoWithin", "The field that is true when the object counts as in any fence.");
    private static final Key<Text> STATUS = fieldKey(
            "statusFieldName", "geoStatus", "The field for `ENTER`, `INSIDE`, `EXIT`, `OUTSIDE`, `DWELL` or `CROSS`.");
    private static final Key<Text> FENCE_ID =
            fieldKey("fenceIdFieldName", "geoFenceId", "The field for the fence's ID as text, null for `OUTSIDE`.");
    private static final Key<Text> FENCE_NAME =
            fieldKey("fenceNameFieldName", "geoFenceName", "The field for the fence's name, null for `OUTSIDE`.");
    private static final Key<Text> EVENT_ID = Key.optional(
            "eventIdFieldName",
            ValueType.NAME,
            "A field for the record's event ID, which is the same when a record is delivered twice.");
    private static final Key<Text> DURATION = Key.optional(
            "durationFieldName",
            ValueType.NAME,
            "A field for the length of the stay in seconds: so far, or in all on an `EXIT`. Null for `OUTSIDE` and `CROSS`.");
    private static final Key<Text> REASON = Key.optional(
            "reasonFieldName", ValueType.NAME, "A field that says in words why the record has its status.");
    private static final Key<List<Status>> STATUSES = Key.optional(
            "statuses",
            ValueType.listOf(ValueType.choice(Status.class)),
            "The statuses to write, such as `[\"ENTER\", \"EXIT\"]`. All, unless given.");
    private static final Key<Map<Text, String>> STATUS_VALUES = Key.optional(
            "statusValues",
            ValueType.mapOf(ValueType.TEXT),
            "Other words for the statuses, such as `{\"ENTER\": \"in\", \"EXIT\": \"out\"}`.");

    static final List<Key<?>> KEYS =
            List.of(WITHIN, STATUS, FENCE_ID, FENCE_NAME, EVENT_ID, DURATION, REASON, STATUSES, STATUS_VALUES);

    private static final String OPTIONAL_STATUSES = "`DWELL` needs `dwellAfter`, and `CROSS` needs `detectCrossing`";

    private final Set<Status> possible = EnumSet.noneOf(Status.class);
    private final Set<Status> written = EnumSet.noneOf(Status.class);
    private final List<Tag> tags = new ArrayList<>();
    private final List<Integer> copiedAttributes = new ArrayList<>();
    private final List<String> words;
    private final TextColumn statusWords;
    private final TextColumn reasonWords;
    private Schema output;

    /** Reports what is wrong with the keys, and carries on. */
    TagFields(Settings settings, Schema input, TrackOptions options, FenceAttributes attributes, PlanContext context) {
        Arrays.stream(Status.values()).filter(options::canGive).forEach(possible::add);
        written.addAll(settings.find(STATUSES).orElse(List.copyOf(possible)));
        checkStatuses(settings, context);
        words = words(settings, context);
        statusWords = byReason(reason -> words.get(reason.status().ordinal()));
        reasonWords = byReason(reason -> reason.words(options));
        output = input;
        for (Tag tag : Tag.values()) {
            String name = settings.find(key(tag)).map(Text::value).orElse("");
            if (append(field(tag, name), key(tag).name(), settings.span(key(tag)), context)) {
                tags.add(tag);
            }
        }
        for (FenceAttributes.Declared attribute : attributes.all()) {
            Text name = attribute.fieldName();
            if (append(new Field(name.value(), attribute.type()), "fieldName", name.span(), context)) {
                copiedAttributes.add(attributes.all().indexOf(attribute));
            }
        }
    }

    private void checkStatuses(Settings settings, PlanContext context) {
        if (written.isEmpty()) {
            context.diagnostics()
                    .error(
                            settings.span(STATUSES),
                            "`statuses` is empty, so nothing would be written",
                            "list some, such as [\"ENTER\", \"EXIT\"], or leave the key out for all");
        }
        for (Status status : written) {
            if (!possible.contains(status)) {
                context.diagnostics()
                        .warning(
                                settings.span(STATUSES),
                                "`" + status + "` is among the `statuses`, but cannot occur",
                                OPTIONAL_STATUSES);
            }
        }
        written.retainAll(possible);
    }

    private static TextColumn byReason(Function<Reason, String> text) {
        return TextColumn.of(Arrays.stream(Reason.values()).map(text).toList());
    }

    /** Returns false for a field with no name, which is left out. */
    private boolean append(Field field, String key, Span span, PlanContext context) {
        if (field.name().isEmpty()) {
            return false;
        }
        if (output.visibleNames().stream().anyMatch(field.name()::equalsIgnoreCase)) {
            context.diagnostics()
                    .error(
                            span,
                            "there is already a field called " + Spelling.quote(field.name()),
                            "give `" + key + "` another name, or \"\" to leave the field out");
        }
        output = output.append(List.of(field));
        return true;
    }

    Schema output() {
        return output;
    }

    Fencing.Events events(Settings settings) {
        Map<String, String> statuses = new HashMap<>();
        for (Status status : written) {
            if (status != Status.INSIDE && status != Status.OUTSIDE) {
                statuses.put(words.get(status.ordinal()), status.name());
            }
        }
        // A word that also stands for no change marks no event.
        Stream.of(Status.INSIDE, Status.OUTSIDE)
                .filter(written::contains)
                .forEach(status -> statuses.remove(words.get(status.ordinal())));
        return new Fencing.Events(
                settings.get(STATUS).value(),
                settings.get(FENCE_ID).value(),
                settings.get(FENCE_NAME).value(),
                statuses);
    }

    List<Tag> tags() {
        return tags;
    }

    /** The places in {@link FenceAttributes#all} of those that follow the tags. */
    List<Integer> copiedAttributes() {
        return copiedAttributes;
    }

    boolean writes(Status status) {
        return written.contains(status);
    }

    /** A row for each reason. */
    TextColumn statusWords() {
        return statusWords;
    }

    /** A row for each reason. */
    TextColumn reasonWords() {
        return reasonWords;
    }

    private static Key<Text> fieldKey(String name, String fallback, String help) {
        return Key.withDefault(name, ValueType.NAME, '"' + fallback + '"', help + " An empty name leaves it out.");
    }

    private static Key<Text> key(Tag tag) {
        return switch (tag) {
            case WITHIN -> WITHIN;
            case STATUS -> STATUS;
            case FENCE_ID -> FENCE_ID;
            case FENCE_NAME -> FENCE_NAME;
            case EVENT_ID -> EVENT_ID;
            case DURATION -> DURATION;
            case REASON -> REASON;
        };
    }

    private Field field(Tag tag, String name) {
        return switch (tag) {
            case WITHIN -> new Field(name, FieldType.BOOLEAN);
            case STATUS -> statusField(name);
            case FENCE_ID, FENCE_NAME, EVENT_ID, REASON -> new Field(name, FieldType.TEXT);
            case DURATION -> new Field(name, FieldType.DOUBLE);
        };
    }

    private Field statusField(String name) {
        Set<String> vocabulary =
                written.stream().map(status -> words.get(status.ordinal())).collect(Collectors.toSet());
        String hint = "to have other words, set `statusValues` on the geofence, such as {\"ENTER\": \"in\"}";
        if (written.size() < possible.size()) {
            hint += "; its `statuses` also limits what it writes";
        }
        if (possible.size() < Status.values().length) {
            hint += "; " + OPTIONAL_STATUSES;
        }
        return new Field(name, FieldType.TEXT).limitedTo(vocabulary, hint);
    }

    private static List<String> words(Settings settings, PlanContext context) {
        List<String> names = Arrays.stream(Status.values()).map(Status::name).toList();
        List<String> words = new ArrayList<>(names);
        settings.find(STATUS_VALUES).orElse(Map.of()).forEach((status, word) -> names.stream()
                .filter(status.value()::equalsIgnoreCase)
                .findFirst()
                .ifPresentOrElse(name -> words.set(names.indexOf(name), word), () -> context.diagnostics()
                        .error(
                                status.span(),
                                "unknown status " + Spelling.quote(status.value()),
                                Spelling.hint(status.value(), names, "statuses"))));
        return words;
    }
}
