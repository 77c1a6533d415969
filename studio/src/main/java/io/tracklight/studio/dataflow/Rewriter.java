package io.tracklight.studio.dataflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.tracklight.studio.live.Feature;
import io.tracklight.studio.live.JsonText;
import io.tracklight.studio.live.Place;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fits a feature's text to a subscriber. */
final class Rewriter {
    private static final JsonFactory JSON = new JsonFactory();

    private Rewriter() {}

    /** The feature at that place, without those properties. Numbers keep their digits. */
    static byte[] rewrite(Feature feature, Set<String> excluded, @Nullable Place place) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(feature.text().length);
        try (JsonParser in = JSON.createParser(feature.text());
                JsonGenerator out = JSON.createGenerator(bytes)) {
            in.nextToken();
            out.writeStartObject();
            for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
                JsonToken value = in.nextToken();
                if (name.equals("geometry")) {
                    JsonText geometry = new JsonText();
                    Place.write(place, geometry);
                    out.writeFieldName(name);
                    out.writeRawValue(geometry.toString());
                } else if (name.equals("properties") && value == JsonToken.START_OBJECT) {
                    out.writeObjectFieldStart(name);
                    copyMembers(in, excluded, out);
                } else if (!name.equals("bbox") && !name.equals("crs")) {
                    out.writeFieldName(name);
                    copyValue(in, out);
                }
                in.skipChildren();
            }
            out.writeEndObject();
        }
        return Feature.encode(bytes.toString(UTF_8));
    }

    private static void copyMembers(JsonParser in, Set<String> excluded, JsonGenerator out) throws IOException {
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            in.nextToken();
            if (excluded.contains(name)) {
                in.skipChildren();
            } else {
                out.writeFieldName(name);
                copyValue(in, out);
            }
        }
        out.writeEndObject();
    }

    private static void copyValue(JsonParser in, JsonGenerator out) throws IOException {
        int depth = 0;
        do {
            JsonToken token = in.currentToken();
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            if (token.isNumeric()) {
                out.writeNumber(in.getText());
            } else {
                out.copyCurrentEvent(in);
            }
        } while (depth > 0 && in.nextToken() != null);
    }
}
