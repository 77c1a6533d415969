package io.tracklight.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the studio's JSON into the client's values. */
final class Decoding {
    static final ObjectMapper JSON = new ObjectMapper();

    private Decoding() {}

    static LiveFeature feature(JsonNode json) {
        JsonNode time = json.path("time");
        JsonNode geometry = json.path("geometry");
        return new LiveFeature(
                json.path("id").asText(),
                time.isNumber()
                        ? Instant.ofEpochMilli(time.asLong())
                        : Instant.parse(time.path("timestamp").asText()),
                Collections.unmodifiableMap(members(json.path("properties"))),
                geometry.isObject() ? geometry.toString() : null,
                position(geometry.at("/coordinates/0"), geometry.at("/coordinates/1")));
    }

    private static Map<String, @Nullable Object> members(JsonNode object) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        object.properties().forEach(member -> members.put(member.getKey(), value(member.getValue())));
        return members;
    }

    private static @Nullable Object value(JsonNode json) {
        return switch (json.getNodeType()) {
            case STRING -> json.textValue();
            case BOOLEAN -> json.booleanValue();
            case NUMBER -> json.isInt() ? Long.valueOf(json.longValue()) : json.numberValue();
            case ARRAY -> json.valueStream().map(Decoding::value).toList();
            case OBJECT -> members(json);
            default -> null;
        };
    }

    static FenceEvent event(JsonNode json) {
        return new FenceEvent(
                Instant.ofEpochMilli(json.path("time").asLong()),
                json.path("id").asText(),
                json.path("status").asText(),
                json.path("fence").asText(),
                position(json.path("x"), json.path("y")));
    }

    private static Optional<LiveFeature.Position> position(JsonNode x, JsonNode y) {
        return x.isNumber() ? Optional.of(new LiveFeature.Position(x.asDouble(), y.asDouble())) : Optional.empty();
    }
}
