package io.tracklight.studio.ogc;

import io.tracklight.data.FieldType;
import io.tracklight.model.Spelling;
import io.tracklight.studio.live.Layer;
import io.tracklight.studio.ogc.cql.Cql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a filter on a layer may name: its fields, the geometry and the feature's ID. */
final class Queryables {
    private final Map<String, FieldType> fields;
    private final boolean open;

    Queryables(Layer layer) {
        fields = layer.fields();
        open = fields.size() >= Layer.MOST_FIELDS;
        fields.putIfAbsent(Cql.ID, FieldType.TEXT);
    }

    /** Refuses a name that no feature has shown, as it is most likely a slip. */
    void require(String name) {
        if (!open && !fields.containsKey(name)) {
            throw new IllegalArgumentException("the layer has no property " + Spelling.quote(name) + "; "
                    + Spelling.hint(name, List.copyOf(fields.keySet()), "properties"));
        }
    }

    /** The schemas of those that are query parameters too. GDAL would put any of them into a filter without quotes. */
    Map<String, Map<String, Object>> parameters() {
        Map<String, Map<String, Object>> simple = new LinkedHashMap<>();
        fields.forEach((name, type) -> {
            if (type.storage() != FieldType.Storage.OBJECT
                    && Cql.isBareName(name)
                    && !ItemQuery.PARAMETERS.contains(name)) {
                simple.put(name, schemaOf(type));
            }
        });
        return simple;
    }

    Map<String, Object> schema(String id, String title) {
        Map<String, Object> properties = new LinkedHashMap<>();
        fields.forEach((name, type) -> properties.put(name, schemaOf(type)));
        properties.put(Cql.GEOMETRY, Map.of("format", "geometry-any", "x-ogc-role", "primary-geometry"));
        Map<String, Object> schema = new LinkedHashMap<>();
        schema.put("$schema", "https://json-schema.org/draft/2020-12/schema");
        schema.put("$id", id);
        schema.put("type", "object");
        schema.put("title", title);
        schema.put("properties", properties);
        schema.put("additionalProperties", open);
        return schema;
    }

    private static Map<String, Object> schemaOf(FieldType type) {
        return switch (type) {
            case BOOLEAN -> Map.of("type", "boolean");
            case BYTE, INT16, INT32, INT64 -> Map.of("type", "integer");
            case SINGLE, DOUBLE -> Map.of("type", "number");
            case DATETIME -> Map.of("type", "string", "format", "date-time");
            case TEXT, LONGBINARY, ANY -> Map.of("type", "string");
            case ARRAY -> Map.of("type", "array");
            case STRUCT, GEOMETRY -> Map.of("type", "object");
        };
    }
}
