package io.tracklight.connector.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.tracklight.connector.broker.Content;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Brings Neuron's uploads into one form. The tags and ECP formats list {@code {"name", "value" or "error"}} under
 * {@code tags}; the values format has the objects {@code values} and {@code errors}, with a member for each tag.
 */
final class NeuronUpload {
    private static final JsonFactory JSON = new JsonFactory();
    private static final String NO_UPLOAD =
            "the message is not an upload of Neuron's in the values, tags or ECP format";

    private final byte[] payload;
    private final JsonParser parser;
    private final Map<String, String> head = new LinkedHashMap<>();
    private final Map<String, String> values = new LinkedHashMap<>();
    private final Map<String, String> errors = new LinkedHashMap<>();

    private NeuronUpload(byte[] payload, JsonParser parser) {
        this.payload = payload;
        this.parser = parser;
    }

    static Content inValuesFormat(byte[] payload) {
        try (JsonParser parser = JSON.createParser(payload)) {
            return new NeuronUpload(payload, parser).read();
        } catch (IOException e) {
            return new Content(payload, NO_UPLOAD);
        }
    }

    private Content read() throws IOException {
        boolean hasTags = false;
        require(parser.nextToken() == JsonToken.START_OBJECT);
        for (String member = parser.nextFieldName(); member != null; member = parser.nextFieldName()) {
            JsonToken start = parser.nextToken();
            if (member.equals("values") && start == JsonToken.START_OBJECT) {
                return Content.of(payload);
            } else if (member.equals("tags") && start == JsonToken.START_ARRAY) {
                hasTags = true;
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    readTag();
                }
            } else {
                head.put(member, valueAsWritten());
            }
        }
        // The answer to a read request has tags too, but no node.
        require(hasTags && head.containsKey("node") && parser.nextToken() == null);
        return Content.of(write());
    }

    private void readTag() throws IOException {
        require(parser.currentToken() == JsonToken.START_OBJECT);
        String name = null;
        String value = null;
        String error = null;
        for (String member = parser.nextFieldName(); member != null; member = parser.nextFieldName()) {
            parser.nextToken();
            switch (member) {
                case "name" -> {
                    require(parser.currentToken() == JsonToken.VALUE_STRING);
                    name = parser.getText();
                }
                case "value" -> value = valueAsWritten();
                case "error" -> error = valueAsWritten();
                default -> parser.skipChildren();
            }
        }
        require(name != null);
        if (value != null) {
            values.put(name, value);
        }
        if (error != null) {
            errors.put(name, error);
        }
    }

    /** So that every digit of a number stays. */
    private String valueAsWritten() throws IOException {
        int from = (int) parser.currentTokenLocation().getByteOffset();
        require(from >= 0);
        parser.skipChildren().finishToken();
        return new String(payload, from, (int) parser.currentLocation().getByteOffset() - from, UTF_8);
    }

    private byte[] write() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(payload.length);
        try (JsonGenerator out = JSON.createGenerator(bytes)) {
            out.writeStartObject();
            write(head, out);
            out.writeObjectFieldStart("values");
            write(values, out);
            out.writeEndObject();
            out.writeObjectFieldStart("errors");
            write(errors, out);
            out.writeEndObject();
            out.writeEndObject();
        }
        return bytes.toByteArray();
    }

    private static void write(Map<String, String> members, JsonGenerator out) throws IOException {
        for (Map.Entry<String, String> member : members.entrySet()) {
            out.writeFieldName(member.getKey());
            out.writeRawValue(member.getValue());
        }
    }

    private static void require(boolean fits) throws IOException {
        if (!fits) {
            throw new IOException(NO_UPLOAD);
        }
    }
}
