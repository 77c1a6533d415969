package io.tracklight.compiler.guess;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tracklight.data.FeatureType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the records of a JSON or GeoJSON sample, and their paths. */
final class JsonSample {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final List<JsonNode> records = new ArrayList<>();
    private @Nullable String arrayPath;

    private JsonSample() {}

    static Sample read(String text, Consumer<String> guesses) throws IOException {
        JsonSample sample = new JsonSample();
        try (JsonParser parser = JSON.createParser(text)) {
            while (parser.nextToken() != null) {
                sample.readTopLevel(parser);
            }
        } catch (JsonProcessingException e) {
            // The sample may end in the middle of a record; those before it will do.
            if (sample.records.isEmpty()) {
                throw new IOException(
                        "the data is broken JSON at line " + e.getLocation().getLineNr() + ": "
                                + e.getOriginalMessage(),
                        e);
            }
        }
        boolean features = !sample.records.isEmpty()
                && sample.records.stream()
                        .allMatch(record -> record.path("type").asText().equals("Feature"));
        guesses.accept("format: " + (features ? "GeoJSON" : "JSON")
                + (sample.arrayPath == null ? "" : ", with the records in `" + sample.arrayPath + "`"));
        return features ? sample.asFeatures() : sample.asObjects();
    }

    private void readTopLevel(JsonParser parser) throws IOException {
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            readItems(parser);
        } else if (parser.currentToken() == JsonToken.START_OBJECT && records.isEmpty()) {
            JsonNode first = readWrapper(parser, "");
            if (arrayPath == null) {
                records.add(first);
            }
        } else if (arrayPath == null) {
            records.add(parser.readValueAsTree());
        } else {
            parser.skipChildren();
        }
    }

    /** Reads an object member by member, as its array of records may be cut off. The first array of objects is taken. */
    private JsonNode readWrapper(JsonParser parser, String prefix) throws IOException {
        ObjectNode object = JSON.createObjectNode();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken value = parser.nextToken();
            boolean mayWrap =
                    arrayPath == null && !name.equals("properties") && !Guesses.hasCoordinates(object.fieldNames());
            if (value == JsonToken.START_OBJECT && mayWrap) {
                object.set(name, readWrapper(parser, prefix + name + "."));
            } else if (value == JsonToken.START_ARRAY && mayWrap) {
                arrayPath = prefix + name;
                object.set(name, readItems(parser));
                arrayPath = records.isEmpty() ? null : arrayPath;
            } else {
                object.set(name, parser.readValueAsTree());
            }
        }
        return object;
    }

    /** Takes the objects for records, and returns the other items. */
    private JsonNode readItems(JsonParser parser) throws IOException {
        ArrayNode others = JSON.createArrayNode();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            JsonNode item = parser.readValueAsTree();
            if (item.isObject()) {
                records.add(item);
            } else {
                others.add(item);
            }
        }
        return others;
    }

    private Sample asObjects() {
        Map<String, Object> reader = new LinkedHashMap<>(Map.of("className", "JsonFormatter"));
        if (arrayPath != null) {
            reader.put("arrayExpression", arrayPath);
        }
        return new Sample(reader, columns(records), false, null);
    }

    private Sample asFeatures() {
        List<JsonNode> properties = new ArrayList<>();
        for (JsonNode feature : records) {
            ObjectNode own = JSON.createObjectNode();
            if (feature.has("id")) {
                own.set("id", feature.get("id"));
            }
            properties.add(feature.get("properties") instanceof ObjectNode given ? own.setAll(given) : own);
        }
        String geometry = records.stream()
                .map(feature -> feature.path("geometry").path("type").asText())
                .filter(type -> !type.isEmpty())
                .findFirst()
                .orElse("");
        FeatureType type = geometry.endsWith("Point")
                ? FeatureType.POINT
                : geometry.endsWith("LineString")
                        ? FeatureType.LINE
                        : geometry.endsWith("Polygon") ? FeatureType.REGION : FeatureType.TABULAR;
        return new Sample(
                new LinkedHashMap<>(Map.of("className", "GeoJsonFormatter")), columns(properties), false, type);
    }

    private static List<Sample.Column> columns(List<JsonNode> objects) {
        Map<String, Map<Integer, JsonNode>> byPath = new LinkedHashMap<>();
        for (int row = 0; row < objects.size(); row++) {
            flatten(objects.get(row), "", row, byPath);
        }
        List<Sample.Column> columns = new ArrayList<>();
        byPath.forEach((path, cells) -> {
            List<String> values = IntStream.range(0, objects.size())
                    .mapToObj(row -> cells.getOrDefault(row, JSON.nullNode()))
                    .map(cell -> cell.isNull() ? "" : cell.isArray() ? cell.toString() : cell.asText())
                    .toList();
            boolean nested = cells.values().stream().anyMatch(JsonNode::isArray);
            columns.add(new Sample.Column(path.replace('.', '_'), path, values, nested));
        });
        return columns;
    }

    private static void flatten(JsonNode object, String prefix, int row, Map<String, Map<Integer, JsonNode>> byPath) {
        for (Map.Entry<String, JsonNode> member : object.properties()) {
            if (member.getValue().isObject()) {
                flatten(member.getValue(), prefix + member.getKey() + ".", row, byPath);
            } else {
                byPath.computeIfAbsent(prefix + member.getKey(), path -> new HashMap<>())
                        .put(row, member.getValue());
            }
        }
    }
}
