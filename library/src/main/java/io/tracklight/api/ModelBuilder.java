package io.tracklight.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tracklight.data.FieldType;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;

/**
 * Writes a model in Java. Classes and keys are those of the node reference, and are checked when the model is compiled.
 * For one thread.
 *
 * <pre>{@code
 * ModelBuilder model = new ModelBuilder("speeding");
 * model.node("Buses", "KafkaReceiver")
 *         .set("servers", "kafka:9092")
 *         .set("topics", List.of("buses"))
 *         .set("reader.className", "JsonFormatter")
 *         .field("speed", FieldType.DOUBLE)
 *         .then("Fast", "FeatureFilter")
 *         .set("filter", "[speed] > 80")
 *         .then("Alarms", "BoltSender");
 * }</pre>
 */
public final class ModelBuilder {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private final String name;
    private final ObjectNode model = JSON.objectNode();

    /** Starts an empty model. The name is the topology's by default. */
    public ModelBuilder(String name) {
        this.name = name;
    }

    /** Sets a key of the model's top level, such as {@code tracklight.workers}, as {@link Node#set} sets a node's. */
    public ModelBuilder set(String key, Object value) {
        put(model, key, value);
        return this;
    }

    /**
     * Adds a node that has no edges yet.
     *
     * @throws IllegalArgumentException if the model has a node of that name
     */
    public Node node(String nodeName, String className) {
        ObjectNode nodes = model.withObjectProperty("stream").withObjectProperty("nodeDic");
        if (nodes.has(nodeName)) {
            throw new IllegalArgumentException("the model has a node `" + nodeName + "` already");
        }
        return new Node(nodeName, nodes.putObject(nodeName).put("className", className));
    }

    /** The model as it is now. Its relative paths start at the current folder. */
    public Model build() {
        return Model.of(name, model.toPrettyString());
    }

    /** One node of the model. */
    public final class Node {
        private final String nodeName;
        private final ObjectNode keys;

        private Node(String nodeName, ObjectNode keys) {
            this.nodeName = nodeName;
            this.keys = keys;
        }

        /**
         * Sets a key.
         *
         * @param key with dots to reach into objects, as in {@code metadata.idFieldName}
         * @param value text, a number, a boolean, an enum, a {@link Duration}, a {@link Path}, or a {@link Collection} or
         *     {@link Map} of those. In text, <code>${NAME}</code> is a variable, as it is in a file
         * @throws IllegalArgumentException for a value of another type
         */
        public Node set(String key, Object value) {
            put(keys, key, value);
            return this;
        }

        /** Adds a field to a receiver's {@code metadata}, which is read from the column or member of the same name. */
        public Node field(String fieldName, FieldType type) {
            addField(fieldName, type);
            return this;
        }

        /** Adds a field that is read from that source: a CSV column's position or name, or a dotted path in JSON. */
        public Node field(String fieldName, FieldType type, String source) {
            addField(fieldName, type).put("source", source);
            return this;
        }

        private ObjectNode addField(String fieldName, FieldType type) {
            return keys.withObjectProperty("metadata")
                    .withArrayProperty("fieldInfos")
                    .addObject()
                    .put("name", fieldName)
                    .put("nType", type.name());
        }

        /** Adds a node that this one feeds, and returns the new one. Called again, it branches the stream. */
        public Node then(String nextName, String className) {
            return then(node(nextName, className));
        }

        /** Makes this node feed one that exists, which merges streams, and returns that one. */
        public Node then(Node next) {
            keys.withArrayProperty("nextNodes").add(next.nodeName);
            return next;
        }
    }

    private static void put(ObjectNode object, String key, Object value) {
        int dot = key.indexOf('.');
        if (dot < 0) {
            object.set(key, json(value));
        } else {
            put(object.withObjectProperty(key.substring(0, dot)), key.substring(dot + 1), value);
        }
    }

    private static JsonNode json(Object value) {
        if (value instanceof CharSequence || value instanceof Path) {
            return JSON.textNode(value.toString());
        } else if (value instanceof Enum<?> choice) {
            return JSON.textNode(choice.name());
        } else if (value instanceof Boolean flag) {
            return JSON.booleanNode(flag);
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return JSON.numberNode(new BigDecimal(number.toString()));
        } else if (value instanceof Duration duration) {
            return JSON.numberNode(duration.toMillis());
        } else if (value instanceof Collection<?> items) {
            ArrayNode array = JSON.arrayNode();
            items.forEach(item -> array.add(json(item)));
            return array;
        } else if (value instanceof Map<?, ?> members) {
            ObjectNode object = JSON.objectNode();
            members.forEach((key, member) -> object.set(key.toString(), json(member)));
            return object;
        }
        throw new IllegalArgumentException("a model cannot hold the value " + value);
    }
}
