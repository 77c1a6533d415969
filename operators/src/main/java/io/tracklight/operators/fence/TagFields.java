package io.tracklight.operators.fence;

import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.data.TextColumn;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What a {@link GeoTaggerMapper} writes: which fields it appends, for which statuses, in which words. */
final class TagFields {
    /** The fields that can be appended, in their order. */
    enum Tag {
        WITHIN,
        STATUS,
        FENCE_ID,
        FENCE_NAME,
        EVENT_ID
    }

    private static final Key<Text> WITHIN =
            fieldKey("withinFieldName", "geoWithin", "The field that is true when the position is in any fence.");
    private static final Key<Text> STATUS =
            fieldKey("statusFieldName", "geoStatus", "The field for `ENTER`, `INSIDE`, `EXIT` or `OUTSIDE`.");
    private static final Key<Text> FENCE_ID =
            fieldKey("fenceIdFieldName", "geoFenceId", "The field for the fence's ID as text, null for `OUTSIDE`.");
    private static final Key<Text> FENCE_NAME =
            fieldKey("fenceNameFieldName", "geoFenceName", "The field for the fence's name, null for `OUTSIDE`.");
    private static final Key<Text> EVENT_ID = Key.optional(
            "eventIdFieldName",
            ValueType.NAME,
            "A field for the record's event ID, which is the same when a record is delivered twice.");
    private static final Key<List<Status>> STATUSES = Key.optional(
            "statuses",
            ValueType.listOf(ValueType.choice(Status.class)),
            "The statuses to write, such as `[\"ENTER\", \"EXIT\"]`. All, unless given.");
    private static final Key<Map<Text, String>> STATUS_VALUES = Key.optional(
            "statusValues",
            ValueType.mapOf(ValueType.TEXT),
            "Other words for the statuses, such as `{\"ENTER\": \"in\", \"EXIT\": \"out\"}`.");

    static final List<Key<?>> KEYS = List.of(WITHIN, STATUS, FENCE_ID, FENCE_NAME, EVENT_ID, STATUSES, STATUS_VALUES);

    private final Set<Status> written = EnumSet.noneOf(Status.class);
    private final List<Tag> tags = new ArrayList<>();
    private final TextColumn words;
    private Schema output;

    /** Reports what is wrong with the keys, and carries on. */
    TagFields(Settings settings, Schema input, PlanContext context) {
        written.addAll(settings.find(STATUSES).orElse(List.of(Status.values())));
        if (written.isEmpty()) {
            context.diagnostics()
                    .error(
                            settings.span(STATUSES),
                            "`statuses` is empty, so nothing would be written",
                            "list some, such as [\"ENTER\", \"EXIT\"], or leave the key out for all");
        }
        words = TextColumn.of(words(settings, context));
        output = input;
        for (Tag tag : Tag.values()) {
            String name = settings.find(key(tag)).map(Text::value).orElse("");
            if (name.isEmpty()) {
                continue;
            }
            if (output.visibleNames().stream().anyMatch(name::equalsIgnoreCase)) {
                context.diagnostics()
                        .error(
                                settings.span(key(tag)),
                                "there is already a field called " + Spelling.quote(name),
                                "give `" + key(tag).name() + "` another name, or \"\" to leave the field out");
            }
            tags.add(tag);
            output = output.append(List.of(field(tag, name)));
        }
    }

    Schema output() {
        return output;
    }

    List<Tag> tags() {
        return tags;
    }

    boolean writes(Status status) {
        return written.contains(status);
    }

    /** A row for each status. */
    TextColumn words() {
        return words;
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
        };
    }

    private Field field(Tag tag, String name) {
        return switch (tag) {
            case WITHIN -> new Field(name, FieldType.BOOLEAN);
            case STATUS -> statusField(name);
            case FENCE_ID, FENCE_NAME, EVENT_ID -> new Field(name, FieldType.TEXT);
        };
    }

    private Field statusField(String name) {
        Set<String> possible =
                written.stream().map(status -> words.get(status.ordinal())).collect(Collectors.toSet());
        String hint = "to have other words, set `statusValues` on the geofence, such as {\"ENTER\": \"in\"}";
        if (written.size() < Status.values().length) {
            hint += "; its `statuses` also limits what it writes";
        }
        return new Field(name, FieldType.TEXT).limitedTo(possible, hint);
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
