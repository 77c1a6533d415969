package io.tracklight.compiler.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tracklight.compiler.parse.ModelKeys;
import io.tracklight.model.Binder;
import io.tracklight.model.Catalog;
import io.tracklight.model.Key;
import io.tracklight.model.ValueType;
import io.tracklight.node.Spec;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The JSON Schema (draft 7, which editors know best) of a model, made from the declarations. It describes the usual
 * spelling: the compiler takes more, such as keys in another case.
 */
public final class ModelSchema {
    private static final String VARIABLE = "\\$\\{";

    private final ObjectMapper mapper = new ObjectMapper();
    private final ObjectNode definitions = mapper.createObjectNode();

    private ModelSchema() {}

    /** Indented, and ending in a line break. */
    public static String json() {
        return new ModelSchema().root().toPrettyString() + "\n";
    }

    private ObjectNode root() {
        defineChoice("node", Catalog.nodes(), node -> ModelKeys.of(node.type(), node.spec()));
        // The keys of a node with named settings may be in another file.
        ObjectNode node = mapper.createObjectNode();
        node.withObject("/if").putArray("required").add(ModelKeys.USE.name());
        definitions.set("node", node.set("else", definitions.get("node")));
        defineChoice("formatter", Catalog.formats(), format -> format.spec().keys());
        ObjectNode root = mapper.createObjectNode()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("title", "Tracklight model");
        root.setAll(object(ModelKeys.TOP_LEVEL));
        return root.set("definitions", definitions);
    }

    /** An object whose {@code className} picks the rest of its schema, so that an editor reports on that kind alone. */
    private <T> void defineChoice(String name, Catalog<T> catalog, Function<Catalog.Entry<T>, List<Key<?>>> keys) {
        ObjectNode choice = object(List.of(Binder.CLASS_NAME));
        definitions.set(name, choice);
        ArrayNode all = choice.withObject("/properties/className").putArray("enum");
        ArrayNode cases = choice.putArray("allOf");
        for (Catalog.Entry<T> entry : catalog.entries()) {
            Spec spec = entry.spec();
            ArrayNode names = mapper.createArrayNode().add(spec.name()).add(spec.className());
            all.addAll(names);
            ObjectNode onClass = cases.addObject();
            onClass.withObject("/if/properties/className").set("enum", names);
            onClass.withObject("/if").putArray("required").add(Binder.CLASS_NAME.name());
            onClass.set("then", reference(spec.name()));
            definitions.set(spec.name(), object(keys.apply(entry)).put("description", spec.summary()));
        }
    }

    private ObjectNode object(List<Key<?>> keys) {
        ObjectNode object = typed("object");
        ObjectNode properties = object.putObject("properties");
        for (Key<?> key : keys) {
            List<String> spellings =
                    Stream.concat(Stream.of(key.name()), key.aliases().stream()).toList();
            spellings.forEach(spelling -> properties.set(spelling, property(key)));
            if (key.required() && spellings.size() == 1) {
                object.withArray("/required").add(key.name());
            } else if (key.required()) {
                ArrayNode anyOf = object.withArray("/allOf").addObject().putArray("anyOf");
                spellings.forEach(
                        spelling -> anyOf.addObject().putArray("required").add(spelling));
            }
        }
        return object;
    }

    private ObjectNode property(Key<?> key) {
        ObjectNode property = key.equals(ModelKeys.NODES)
                ? typed("object").set("additionalProperties", reference("node"))
                : value(key.type());
        if (!key.required() && property.has("type")) {
            property.withArray("/type").add("null");
        }
        if (key.fallback() != null) {
            try {
                property.set("default", mapper.readTree(key.fallback()));
            } catch (JsonProcessingException e) {
                throw new UncheckedIOException(e);
            }
        }
        return property.put("description", key.help());
    }

    private ObjectNode value(ValueType<?> type) {
        if (type instanceof ValueType.Whole whole) {
            return orQuoted("integer", "-?[0-9]+").put("minimum", whole.min()).put("maximum", whole.max());
        } else if (type instanceof ValueType.Choice<?> choice) {
            ObjectNode either = mapper.createObjectNode();
            ArrayNode words = either.putArray("anyOf").addObject().putArray("enum");
            Stream.concat(choice.words().keySet().stream(), sortedKeys(choice.aliases()))
                    .distinct()
                    .forEach(words::add);
            either.withArray("/anyOf").add(typed("string").put("pattern", VARIABLE));
            return either;
        } else if (type instanceof ValueType.ListOf<?> list) {
            return typed("array").set("items", value(list.items()));
        } else if (type instanceof ValueType.MapOf<?> map) {
            return typed("object").set("additionalProperties", value(map.values()));
        } else if (type instanceof ValueType.ObjectOf object) {
            return object(object.keys());
        }
        return switch (((ValueType.Scalar<?>) type).kind()) {
            case VERBATIM, TEXT, NAME, EXPRESSION -> typed("string", "number");
            case PATH, CHARSET, ZONE -> typed("string");
            case BOOLEAN -> orQuoted("boolean", "true|false");
            case NUMBER -> orQuoted("number", "[-+.0-9eE]+");
            case DURATION, SIZE -> orQuoted("integer", "[0-9.]+ *[a-zA-Z]*").put("minimum", 0);
            case JSON -> mapper.createObjectNode();
            // In draft 7, what stands beside a reference is ignored.
            case FORMAT ->
                mapper.createObjectNode().set("allOf", mapper.createArrayNode().add(reference("formatter")));
        };
    }

    private static Stream<String> sortedKeys(Map<String, ?> map) {
        return map.keySet().stream().sorted();
    }

    private ObjectNode orQuoted(String type, String pattern) {
        return typed(type, "string").put("pattern", "^(" + pattern + ")$|" + VARIABLE);
    }

    private ObjectNode typed(String... types) {
        ObjectNode schema = mapper.createObjectNode();
        Stream.of(types).forEach(schema.putArray("type")::add);
        return schema;
    }

    private ObjectNode reference(String definition) {
        return mapper.createObjectNode().put("$ref", "#/definitions/" + definition);
    }
}
