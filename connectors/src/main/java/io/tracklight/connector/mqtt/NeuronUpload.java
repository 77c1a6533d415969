package io.tracklight.connector.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.tracklight.connector.broker.Content;
import io.tracklight.data.Bytes;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Brings Neuron's uploads into one form. The tags and ECP formats list {@code {"name", "value" or "error"}} under
 * {@code tags}; the values format has the objects {@code values} and {@code errors}, with a member for each tag.
 */
final class NeuronUpload {
    private static final JsonFactory JSON = new JsonFactory();
    private static final String NO_UPLOAD =
            "the message is not an upload of Neuron's in the values, tags or ECP format";

    private static final byte[] BEFORE_VALUES = "\"values\":{".getBytes(UTF_8);
    private static final byte[] BEFORE_ERRORS = "},\"errors\":{".getBytes(UTF_8);

    private final byte[] payload;
    private final JsonParser parser;

    /** A piece of the payload. Pieces are copied as they are written, so that every digit of a number stays. */
    private record Piece(int from, int to) {}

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
        boolean hasNode = false;
        Bytes upload = null;
        int afterTags = 0;
        require(parser.nextToken() == JsonToken.START_OBJECT);
        for (String member = parser.nextFieldName(); member != null; member = parser.nextFieldName()) {
            int beforeMember = tokenStart();
            JsonToken start = parser.nextToken();
            if (member.equals("values") && start == JsonToken.START_OBJECT) {
                return Content.of(payload);
            } else if (member.equals("tags") && start == JsonToken.START_ARRAY) {
                require(upload == null);
                upload = new Bytes(payload.length + BEFORE_VALUES.length + BEFORE_ERRORS.length);
                upload.append(payload, 0, beforeMember);
                writeTags(upload);
                afterTags = tokenStart() + 1;
            } else {
                hasNode |= member.equals("node");
                parser.skipChildren();
            }
        }
        // The answer to a read request has tags too, but no node.
        if (upload == null || !hasNode || parser.nextToken() != null) {
            throw new IOException(NO_UPLOAD);
        }
        upload.append(payload, afterTags, payload.length - afterTags);
        return Content.of(upload.toArray());
    }

    private void writeTags(Bytes values) throws IOException {
        values.append(BEFORE_VALUES);
        Bytes errors = new Bytes(BEFORE_ERRORS.length);
        errors.append(BEFORE_ERRORS);
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            writeTag(values, errors);
        }
        values.append(errors.array(), 0, errors.size());
        values.append((byte) '}');
    }

    private void writeTag(Bytes values, Bytes errors) throws IOException {
        require(parser.currentToken() == JsonToken.START_OBJECT);
        Piece name = null;
        Piece value = null;
        Piece error = null;
        for (String member = parser.nextFieldName(); member != null; member = parser.nextFieldName()) {
            parser.nextToken();
            switch (member) {
                case "name" -> name = piece();
                case "value" -> value = piece();
                case "error" -> error = piece();
                default -> parser.skipChildren();
            }
        }
        if (name == null || payload[name.from] != '"') {
            throw new IOException(NO_UPLOAD);
        }
        writeMember(name, value, values);
        writeMember(name, error, errors);
    }

    private void writeMember(Piece name, @Nullable Piece value, Bytes object) {
        if (value != null) {
            if (object.array()[object.size() - 1] != '{') {
                object.append((byte) ',');
            }
            object.append(payload, name.from, name.to - name.from);
            object.append((byte) ':');
            object.append(payload, value.from, value.to - value.from);
        }
    }

    private Piece piece() throws IOException {
        int from = tokenStart();
        parser.skipChildren().finishToken();
        return new Piece(from, (int) parser.currentLocation().getByteOffset());
    }

    private int tokenStart() throws IOException {
        int start = (int) parser.currentTokenLocation().getByteOffset();
        require(start >= 0);
        return start;
    }

    private static void require(boolean fits) throws IOException {
        if (!fits) {
            throw new IOException(NO_UPLOAD);
        }
    }
}
