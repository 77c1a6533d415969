package io.tracklight.studio.live;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tracklight.data.FieldType;
import io.tracklight.node.Causes;
import io.tracklight.operators.crs.CrsException;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Deals with each kind of broadcast message: Features, and what a DashboardSender adds to them. */
final class Intake {
    private static final int LONGEST_LABEL = 256;

    /** Names settings of the parser, which no user can change. */
    private static final Pattern JACKSON_ADVICE = Pattern.compile("(: enable `| \\(not recognized as one).*");

    /** Keeps every digit of the numbers that it writes again. */
    private static final ObjectMapper JSON = JsonMapper.builder(FeatureReader.JSON.copy())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private Intake() {}

    /** A message of no use is counted on the layer. */
    static void take(Layer layer, String text) {
        try {
            // The parser would take a byte-order mark, or zeros, for the sign of an encoding.
            if (text.startsWith("\uFEFF") || text.indexOf(0) >= 0) {
                throw new IOException("a message must be plain JSON, with no byte-order mark or zero byte");
            }
            Message other = layer.take(Feature.encode(text));
            if (other != null) {
                takeOther(layer, other);
            }
        } catch (IOException | IllegalArgumentException | CrsException e) {
            layer.reject(why(e));
        }
    }

    static String why(Exception failure) {
        return label(
                failure instanceof JsonProcessingException json
                        ? JACKSON_ADVICE.matcher(json.getOriginalMessage()).replaceFirst("")
                        : Causes.of(failure));
    }

    private static void takeOther(Layer layer, Message message) throws IOException {
        JsonNode json = JSON.readTree(message.text());
        switch (message.type()) {
            case "Feature" -> takeFeature(layer, json);
            case "FeatureCollection" -> {
                if (!json.path("features").isArray()) {
                    throw new IOException("a FeatureCollection must have a list of `features`");
                }
                json.path("features").forEach(feature -> takeFeature(layer, feature));
            }
            case "Event" ->
                layer.takeEvent(
                        message,
                        json.path("key").asLong(),
                        label(json.path("status").asText()),
                        label(json.path("fence").asText(json.path("fenceId").asText(""))));
            case "Fence" -> takeFence(layer, message, json);
            case "Layer" -> layer.declare(LayerSettings.NONE.with(json), fields(json.path("fields")));
            default -> throw new IOException("a message must be a GeoJSON Feature, with `\"type\": \"Feature\"`");
        }
    }

    /** SuperMap's client needs every feature to have properties. */
    private static void takeFeature(Layer layer, JsonNode json) {
        if (json instanceof ObjectNode feature && feature.path("type").asText().equals("Feature")) {
            if (!feature.hasNonNull("properties")) {
                feature.putObject("properties");
            }
            take(layer, feature.toString());
        } else {
            layer.reject("a FeatureCollection must hold Features, each with `\"type\": \"Feature\"`");
        }
    }

    private static void takeFence(Layer layer, Message message, JsonNode json) throws IOException {
        int epsg = layer.corrected(json.path("epsg").asInt(layer.epsg()));
        Place place = Projection.between(epsg, Projection.WGS84).apply(message.given());
        String id = json.path("id").asText();
        if (place == null) {
            throw new IOException("the fence `" + id + "` has no place on the earth in EPSG:" + epsg);
        } else if (!layer.fences().add(id, json.path("name").textValue(), place)) {
            throw new IOException("there is no memory left for fences, so some are not shown");
        }
    }

    private static Map<String, FieldType> fields(JsonNode json) {
        Map<String, FieldType> fields = new LinkedHashMap<>();
        json.properties().stream()
                .limit(Layer.MOST_FIELDS)
                .forEach(field -> fields.put(
                        field.getKey(),
                        Arrays.stream(FieldType.values())
                                .filter(type ->
                                        type.name().equals(field.getValue().asText()))
                                .findFirst()
                                .orElse(FieldType.ANY)));
        return fields;
    }

    private static String label(String text) {
        return text.length() <= LONGEST_LABEL ? text : text.substring(0, LONGEST_LABEL) + "…";
    }
}
