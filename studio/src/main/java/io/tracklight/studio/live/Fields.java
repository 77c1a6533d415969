package io.tracklight.studio.live;

import com.fasterxml.jackson.core.JsonToken;
import io.tracklight.data.FieldType;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of a layer: those that its sender declares, and those that its features show. Not thread-safe. */
final class Fields {
    private final Map<String, FieldType> declared = new LinkedHashMap<>();

    /** Null for a field that has had no value yet. */
    private final Map<String, @Nullable FieldType> seen = new LinkedHashMap<>();

    /** As they outlast a restart, for the history's sake. */
    record Kept(Map<String, FieldType> declared, Map<String, @Nullable FieldType> seen) {}

    Fields(Kept kept) {
        declared.putAll(kept.declared());
        seen.putAll(kept.seen());
    }

    Kept kept() {
        return new Kept(new LinkedHashMap<>(declared), new LinkedHashMap<>(seen));
    }

    /** Starts afresh if the declaration is a new one. */
    void declare(Map<String, FieldType> fields) {
        if (!declared.equals(fields)) {
            declared.clear();
            seen.clear();
            declared.putAll(fields);
        }
    }

    void see(String name, JsonToken token) {
        FieldType known = seen.get(name);
        FieldType type = widest(known, token);
        if ((type == null || type != known) && (seen.size() < Layer.MOST_FIELDS || seen.containsKey(name))) {
            seen.put(name, type);
        }
    }

    private static @Nullable FieldType widest(@Nullable FieldType known, JsonToken token) {
        FieldType type =
                switch (token) {
                    case VALUE_STRING -> FieldType.TEXT;
                    case VALUE_NUMBER_INT -> FieldType.INT64;
                    case VALUE_NUMBER_FLOAT -> FieldType.DOUBLE;
                    case VALUE_TRUE, VALUE_FALSE -> FieldType.BOOLEAN;
                    case START_ARRAY -> FieldType.ARRAY;
                    case START_OBJECT -> FieldType.STRUCT;
                    default -> known;
                };
        if (known == null || type == null || type == known) {
            return type;
        }
        return known.isNumber() && type.isNumber() ? FieldType.DOUBLE : FieldType.ANY;
    }

    Map<String, FieldType> all() {
        Map<String, FieldType> all = new LinkedHashMap<>(declared);
        seen.forEach((name, type) -> all.putIfAbsent(name, type == null ? FieldType.ANY : type));
        return all;
    }
}
