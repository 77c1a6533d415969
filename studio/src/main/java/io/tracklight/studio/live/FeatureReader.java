package io.tracklight.studio.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import io.tracklight.data.TimeRules;
import io.tracklight.geo.GeoJsonGeometry;
import io.tracklight.text.Times;
import java.io.IOException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads messages as far as a layer needs them. Their text is passed on as it is, so it must be sound JSON. */
public final class FeatureReader {
    static final int LONGEST_ID = 256;
    static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(64)
                    .maxNameLength(LONGEST_ID)
                    .build())
            .build();

    private static final String USUAL_ID = "id";

    /** The last millisecond of the year 9999; RFC 3339 cannot write a later one. */
    private static final long LAST_TIME = 253_402_300_799_999L;

    private static final long FIRST_TIME = -62_135_596_800_000L;

    private final Times times = Times.of(TimeRules.DEFAULT);

    /** A feature from a text that a layer has taken before. */
    public Feature again(byte[] text, String id, long time, int epsg) throws IOException {
        return read(text, USUAL_ID, (name, token) -> {}).feature(id, time, Projection.between(epsg, Projection.WGS84));
    }

    /** Shows the first token of each property's value to {@code fields}. */
    Message read(byte[] text, String idProperty, BiConsumer<String, JsonToken> fields) throws IOException {
        try (JsonParser parser = JSON.createParser(text)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new JsonParseException(parser, "a message must be a JSON object");
            }
            String type = "";
            String id = null;
            String ownId = null;
            Long time = null;
            Place place = null;
            int from = -1;
            int to = -1;
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                JsonToken token = parser.nextToken();
                if (name.equals("properties") && token == JsonToken.START_OBJECT) {
                    from = (int) parser.currentTokenLocation().getByteOffset();
                    id = readProperties(parser, idProperty, fields);
                    to = (int) parser.currentTokenLocation().getByteOffset() + 1;
                } else if (name.equals("properties") && token != JsonToken.VALUE_NULL) {
                    throw new JsonParseException(parser, "`properties` must be an object");
                } else if (name.equals("geometry")) {
                    place = Place.of(GeoJsonGeometry.read(parser));
                } else if (name.equals("type") && token == JsonToken.VALUE_STRING) {
                    type = parser.getText();
                } else if (name.equals(USUAL_ID) && idProperty.equals(USUAL_ID)) {
                    ownId = id(parser);
                } else if (name.equals("time") && token.isScalarValue() && token != JsonToken.VALUE_NULL) {
                    time = time(parser);
                }
                parser.skipChildren();
            }
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "a message must hold one Feature, with nothing after it");
            }
            return new Message(type, id != null ? id : ownId, time, text, from, to, place);
        }
    }

    private static @Nullable String readProperties(
            JsonParser parser, String idProperty, BiConsumer<String, JsonToken> fields) throws IOException {
        String id = null;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            fields.accept(name, parser.nextToken());
            if (name.equals(idProperty)) {
                id = id(parser);
            }
            parser.skipChildren();
        }
        return id;
    }

    /** A number keeps every digit. */
    private static @Nullable String id(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (!token.isScalarValue() || token == JsonToken.VALUE_NULL || parser.getTextLength() == 0) {
            return null;
        } else if (parser.getTextLength() > LONGEST_ID) {
            throw new JsonParseException(parser, "an ID may have " + LONGEST_ID + " characters");
        }
        return parser.getText();
    }

    private Long time(JsonParser parser) throws IOException {
        byte[] text = parser.getText().getBytes(UTF_8);
        long micros = times.parse(text, 0, text.length);
        long millis = Math.floorDiv(micros, 1000);
        if (micros == Times.NONE || millis > LAST_TIME || millis < FIRST_TIME) {
            throw new JsonParseException(parser, "`time` must be in ISO 8601, or in epoch seconds or milliseconds");
        }
        return millis;
    }
}
