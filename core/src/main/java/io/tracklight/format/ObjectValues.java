package io.tracklight.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import io.tracklight.data.FieldType;
import io.tracklight.geo.GeoJsonGeometry;
import io.tracklight.geo.Wkt;
import io.tracklight.node.Internal;
import io.tracklight.text.Numbers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the values that an {@link io.tracklight.data.ObjectColumn} holds. */
@Internal
public final class ObjectValues {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .build();

    private ObjectValues() {}

    /**
     * Reads text that is not blank: base64, WKT or JSON as the type asks. Text that is no JSON is an ANY as it is.
     *
     * @throws IllegalArgumentException with the cause, if it does not fit the type
     */
    public static @Nullable Object parse(FieldType type, byte[] bytes, int from, int length) {
        if (type == FieldType.LONGBINARY) {
            String text = new String(bytes, from, length, UTF_8).strip();
            // CSV output puts an apostrophe before base64 that starts with a plus.
            String digits = text.startsWith("'+") ? text.substring(1) : text;
            return Base64.getDecoder().decode(digits.replace('-', '+').replace('_', '/'));
        }
        if (type == FieldType.GEOMETRY && bytes[Numbers.trimStart(bytes, from, from + length)] != '{') {
            return Wkt.read(new String(bytes, from, length, UTF_8));
        }
        try (JsonParser parser = JSON.createParser(bytes, from, length)) {
            JsonToken first = parser.nextToken();
            if (first == null
                    || (type == FieldType.ARRAY && first != JsonToken.START_ARRAY)
                    || (type == FieldType.STRUCT && first != JsonToken.START_OBJECT)) {
                throw new JsonParseException(
                        parser, "it must be a JSON " + (type == FieldType.ARRAY ? "array" : "object"));
            }
            Object value = type == FieldType.GEOMETRY ? GeoJsonGeometry.read(parser) : read(parser);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "more text follows the value");
            }
            return value;
        } catch (JsonProcessingException notJson) {
            if (type == FieldType.ANY) {
                return new String(bytes, from, length, UTF_8);
            }
            throw new IllegalArgumentException(notJson.getOriginalMessage(), notJson);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A struct without those members; an empty one for null. */
    static Map<?, ?> without(@Nullable Object struct, Set<String> names) {
        Map<?, ?> members = struct instanceof Map<?, ?> map ? map : Map.of();
        if (names.stream().noneMatch(members::containsKey)) {
            return members;
        }
        Map<?, ?> kept = new LinkedHashMap<>(members);
        kept.keySet().removeAll(names);
        return kept;
    }

    private static @Nullable Object read(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(parser));
                }
                yield Collections.unmodifiableList(items);
            }
            case START_OBJECT -> {
                Map<String, @Nullable Object> members = new LinkedHashMap<>();
                for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                    parser.nextToken();
                    members.put(name, read(parser));
                }
                yield Collections.unmodifiableMap(members);
            }
            // A number too large for its Java type stays exact as text.
            case VALUE_NUMBER_INT ->
                parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER ? parser.getText() : parser.getLongValue();
            case VALUE_NUMBER_FLOAT ->
                Double.isFinite(parser.getDoubleValue()) ? parser.getDoubleValue() : parser.getText();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> null;
            default -> parser.getText();
        };
    }
}
