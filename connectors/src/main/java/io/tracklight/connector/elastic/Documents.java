package io.tracklight.connector.elastic;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.connector.upsert.Stamp;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.data.TimeRules;
import io.tracklight.format.RowEncoder;
import io.tracklight.format.TextOptions;
import io.tracklight.format.WrittenFields;
import io.tracklight.format.json.JsonSyntax;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.Encoder;
import io.tracklight.node.PlanContext;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How records become documents, and the mapping that goes with them. */
final class Documents {
    static final Key<String> GEOMETRY_FIELD = Key.withDefault(
            "geometryFieldName",
            ValueType.TEXT,
            "\"location\"",
            "The member that holds the position, unless a `GEOMETRY` field does; `\"\"` for none.");

    /** WGS 84, and the datums within a metre or two of it: CGCS2000, ETRS89, NAD83, GDA94, GDA2020, JGD2011. */
    private static final Set<Integer> DEGREES = Set.of(4326, 4490, 4258, 4269, 4283, 7844, 6668);

    private static final Set<String> RESERVED =
            Set.of("_id", "_index", "_type", "_source", "_routing", "_version", "_seq_no", "_ignored", "_field_names");

    /** Kept in the document and not indexed, so that it can hold anything. */
    private static final String OPAQUE = "{\"type\":\"object\",\"enabled\":false}";

    private final Schema schema;
    private final Map<String, Integer> columns;
    private final @Nullable String point;
    private final Map<String, String> mapping = new LinkedHashMap<>();

    private Documents(Schema schema, Map<String, Integer> columns, @Nullable String point, boolean stamped) {
        // A `dateTimeFormat` is for files; the server reads ISO 8601.
        this.schema =
                new Schema(schema.fields(), schema.roles(), schema.featureType(), schema.epsg(), TimeRules.DEFAULT);
        this.columns = columns;
        this.point = point;
        columns.forEach((name, column) ->
                mapping.put(name, mappingOf(schema.field(column).type())));
        if (point != null) {
            mapping.put(point, typed(DEGREES.contains(schema.epsg()) ? "geo_point" : "double"));
        }
        if (stamped) {
            mapping.put(Stamp.NAME, OPAQUE);
        }
    }

    /** Plans the documents of a stream, with a {@link Stamp} in each if they are to replace one another. */
    static Documents of(Settings settings, Schema schema, boolean stamped, PlanContext context) {
        Map<String, Integer> columns = WrittenFields.visible(schema);
        String position = settings.get(GEOMETRY_FIELD);
        int shape = schema.column(Role.GEOMETRY);
        boolean added = schema.hasPosition() && !position.isEmpty() && !columns.containsValue(shape);
        for (String name : columns.keySet()) {
            if (RESERVED.contains(name) || (stamped && name.equals(Stamp.NAME))) {
                throw context.refuse(
                        settings.span(), "a document cannot have a field called `" + name + "`", "rename the field");
            } else if (added && name.equals(position)) {
                throw context.refuse(
                        settings.span(GEOMETRY_FIELD),
                        "the position and a field would both be called `" + name + "`",
                        "give the position another name in `geometryFieldName`");
            }
        }
        if (added && !DEGREES.contains(schema.epsg())) {
            context.diagnostics()
                    .warning(
                            settings.span(),
                            "positions in EPSG:" + schema.epsg() + " are stored as numbers, which no geo query finds",
                            "put a `ProjectMapper` to EPSG:4326 before this node");
        }
        if (added && shape >= 0) {
            columns.put(position, shape);
        }
        return new Documents(schema, columns, added && shape < 0 ? position : null, stamped);
    }

    private String mappingOf(FieldType type) {
        return switch (type) {
            case BOOLEAN -> typed("boolean");
            case BYTE, INT16, INT32 -> typed("integer");
            case INT64 -> typed("long");
            case SINGLE, DOUBLE -> typed("double");
            case DATETIME -> typed("date");
            // Lucene refuses a term of more than 32766 bytes.
            case TEXT -> "{\"type\":\"keyword\",\"ignore_above\":8191}";
            case LONGBINARY -> typed("binary");
            case GEOMETRY -> DEGREES.contains(schema.epsg()) ? typed("geo_shape") : OPAQUE;
            case ARRAY, STRUCT, ANY -> OPAQUE;
        };
    }

    private static String typed(String type) {
        return "{\"type\":\"" + type + "\"}";
    }

    /** Each member's mapping as JSON, by its name. */
    Map<String, String> mapping() {
        return mapping;
    }

    /** Writes one object to a line. */
    Encoder newEncoder() {
        RowEncoder.Template template = new RowEncoder.Template(schema).text("{");
        String before = "";
        for (Map.Entry<String, Integer> column : columns.entrySet()) {
            template.text(before + JsonSyntax.quote(column.getKey()) + ":").value(column.getValue());
            before = ",";
        }
        if (point == null) {
            template.text("}");
        } else {
            template.endWithPoint(before + JsonSyntax.quote(point) + ":[", ",", "]}", "}");
        }
        return template.build(new JsonSyntax(), new byte[0], new TextOptions(UTF_8, Integer.MAX_VALUE));
    }
}
