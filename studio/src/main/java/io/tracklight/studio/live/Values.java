package io.tracklight.studio.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Picks properties out of features. */
public final class Values {
    /** An array or an object. */
    public record Nested(String json) {}

    private Values() {}

    /** The wanted properties that are not null, in order: as String, Long, Double, Boolean or {@link Nested}. */
    public static Map<String, Object> of(Feature feature, Predicate<String> wanted) {
        Map<String, Object> values = new LinkedHashMap<>();
        try (JsonParser parser = feature.properties()) {
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                if (parser.nextToken() != JsonToken.VALUE_NULL && wanted.test(name)) {
                    values.put(name, value(parser, feature));
                }
                parser.skipChildren();
            }
        } catch (IOException e) {
            throw new UncheckedIOException("a layer has taken a feature that cannot be read", e);
        }
        return values;
    }

    /** A whole number beyond 64 bits is given as text, which keeps its digits. */
    private static Object value(JsonParser parser, Feature feature) throws IOException {
        return switch (parser.currentToken()) {
            case VALUE_NUMBER_INT ->
                parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER ? parser.getText() : parser.getLongValue();
            case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case START_ARRAY, START_OBJECT -> {
                int from = (int) parser.currentTokenLocation().getByteOffset();
                int to = (int) parser.skipChildren().currentTokenLocation().getByteOffset() + 1;
                yield new Nested(new String(feature.text(), feature.propertiesFrom() + from, to - from, UTF_8));
            }
            default -> parser.getText();
        };
    }
}
