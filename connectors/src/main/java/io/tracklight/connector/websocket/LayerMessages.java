package io.tracklight.connector.websocket;

import io.tracklight.data.Bytes;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.data.TimeRules;
import io.tracklight.format.RowEncoder;
import io.tracklight.format.TextOptions;
import io.tracklight.format.geojson.GeoJsonFormatter;
import io.tracklight.format.json.JsonSyntax;
import io.tracklight.node.Encoder;
import io.tracklight.node.Fencing;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.simplify.DouglasPeuckerSimplifier;

/** Writes what the studio takes beside plain Features. */
final class LayerMessages {
    private LayerMessages() {}

    /** Opens a message of that type with the event time. All times are in ISO 8601, whatever the stream's format. */
    static RowEncoder.Template template(String type, Schema schema) {
        RowEncoder.Template template = new RowEncoder.Template(new Schema(
                        schema.fields(), schema.roles(), schema.featureType(), schema.epsg(), TimeRules.DEFAULT))
                .text("{\"type\":\"" + type + "\",");
        return schema.has(Role.TIME)
                ? template.text("\"time\":").value(schema.column(Role.TIME)).text(",")
                : template;
    }

    static Encoder encoder(RowEncoder.Template template) {
        return GeoJsonFormatter.encoder(template, TextOptions.MADE_HERE);
    }

    /** Describes the layer, and takes its fences away. */
    static byte[] declaration(Schema schema) {
        Map<String, Object> layer = new LinkedHashMap<>();
        layer.put("type", "Layer");
        layer.put("epsg", schema.epsg());
        if (schema.hasId()) {
            layer.put("idProperty", schema.field(schema.column(Role.ID)).name());
        }
        Map<String, String> fields = new LinkedHashMap<>();
        for (int column : schema.visibleColumns()) {
            if (column != schema.column(Role.OTHERS)) {
                fields.put(
                        schema.field(column).name(), schema.field(column).type().name());
            }
        }
        layer.put("fields", fields);
        return json(layer);
    }

    /** A fence too large for one message loses detail until it fits. */
    static byte[] fence(Fencing.Outline outline, int epsg) {
        Map<String, @Nullable Object> fence = new LinkedHashMap<>();
        fence.put("type", "Fence");
        fence.put("epsg", epsg);
        fence.put("id", outline.id());
        fence.put("name", outline.name());
        fence.put("geometry", outline.shape());
        byte[] message = json(fence);
        Envelope box = outline.shape().getEnvelopeInternal();
        for (double share = 1e-5; message.length > LayerProtocol.LONGEST_MESSAGE && share < 1; share *= 4) {
            fence.put("geometry", DouglasPeuckerSimplifier.simplify(outline.shape(), share * box.maxExtent()));
            message = json(fence);
        }
        return message;
    }

    private static byte[] json(Object value) {
        Bytes out = new Bytes(256);
        new JsonSyntax().object(value, out);
        return out.toArray();
    }
}
