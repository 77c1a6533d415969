package io.tracklight.spouts.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.tracklight.node.Inlet;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a spout's tuples into messages for the journal.
 *
 * @param streams the fields of each stream that the spout declares
 */
record TupleMessages(TupleInput input, Map<String, List<String>> streams) {
    private static final JsonFactory JSON = new JsonFactory();

    /**
     * One tuple.
     *
     * @param flaw why it goes to the dead letters, or null
     */
    record Message(
            byte[] bytes,
            Map<String, String> attributes,
            @Nullable String flaw) {}

    Message of(String stream, List<?> values) {
        List<String> fields = streams.get(stream);
        if (fields == null || fields.size() != values.size()) {
            throw new IllegalArgumentException("the spout has emitted " + values.size() + " values on the stream `"
                    + stream + "`, and declares " + streams);
        }
        Map<String, @Nullable Object> tuple = new LinkedHashMap<>();
        for (int i = 0; i < fields.size(); i++) {
            tuple.put(fields.get(i), values.get(i));
        }
        String messageField = input.messageField();
        Object message = messageField == null ? tuple : tuple.get(messageField);
        if (message == null) {
            return new Message(json(tuple), Map.of(), "the tuple's `" + messageField + "` is null");
        }
        for (String field : input.identityFields()) {
            if (tuple.get(field) == null) {
                return new Message(bytes(message), Map.of(), "the tuple's `" + field + "` is null");
            }
        }
        Map<String, String> attributes = new HashMap<>();
        for (String name : input.attributes()) {
            Object value = tuple.get(name);
            if (value != null) {
                attributes.put(name, value instanceof byte[] text ? new String(text, UTF_8) : value.toString());
            }
        }
        identify(tuple, attributes);
        return new Message(bytes(message), attributes, null);
    }

    private void identify(Map<String, @Nullable Object> tuple, Map<String, String> attributes) {
        List<@Nullable Object> identity = new ArrayList<>();
        input.identityFields().forEach(field -> identity.add(tuple.get(field)));
        if (identity.isEmpty()) {
            return;
        }
        int last = identity.size() - 1;
        if (identity.get(last) instanceof Long || identity.get(last) instanceof Integer) {
            attributes.put(Inlet.NUMBER, String.valueOf(identity.remove(last)));
        }
        attributes.put(Inlet.SERIES, new String(json(identity), UTF_8));
    }

    private static byte[] bytes(Object message) {
        if (message instanceof byte[] bytes) {
            return bytes;
        }
        return message instanceof CharSequence text ? text.toString().getBytes(UTF_8) : json(message);
    }

    private static byte[] json(Object value) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try (JsonGenerator out = JSON.createGenerator(text)) {
            write(value, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toByteArray();
    }

    @SuppressWarnings("JavaUtilDate") // Spouts emit them, and a java.sql.Date has no toInstant.
    private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
        if (value == null || value instanceof Number || value instanceof Boolean || value instanceof byte[]) {
            out.writeObject(value);
        } else if (value instanceof Map<?, ?> members) {
            out.writeStartObject();
            for (Map.Entry<?, ?> member : members.entrySet()) {
                out.writeFieldName(String.valueOf(member.getKey()));
                write(member.getValue(), out);
            }
            out.writeEndObject();
        } else if (value instanceof Collection<?> items) {
            out.writeStartArray();
            for (Object item : items) {
                write(item, out);
            }
            out.writeEndArray();
        } else if (value.getClass().isArray()) {
            write(
                    IntStream.range(0, Array.getLength(value))
                            .mapToObj(i -> Array.get(value, i))
                            .toList(),
                    out);
        } else if (value instanceof Date date) {
            out.writeString(Instant.ofEpochMilli(date.getTime()).toString());
        } else if (value instanceof ZonedDateTime time) {
            out.writeString(time.toInstant().toString());
        } else {
            out.writeString(value.toString());
        }
    }
}
