package io.tracklight.format.geojson;

import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.format.DecodedReading;
import io.tracklight.format.Layout;
import io.tracklight.format.RowEncoder;
import io.tracklight.format.TextOptions;
import io.tracklight.format.WrittenFields;
import io.tracklight.format.json.JsonDecoder;
import io.tracklight.format.json.JsonSyntax;
import io.tracklight.model.Settings;
import io.tracklight.node.Encoder;
import io.tracklight.node.FormatType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import io.tracklight.node.Spec;
import java.util.List;
import java.util.function.Supplier;

/** Reads and writes GeoJSON Features. */
public final class GeoJsonFormatter implements FormatType {
    private static final Spec SPEC = new Spec(
            "GeoJsonFormatter",
            "formatter",
            "Reads and writes GeoJSON, one Feature to a record.",
            """
            Reads Features, FeatureCollections of any length and bare geometries. The geometry is the position, and \
            must fit `metadata.featureType`. A field's `source` is a property; where a Feature lacks it, `id` is the \
            Feature's own, and the fields `x` and `y` are the point's coordinates.

            Writes one Feature per line, with every field under `properties`, in the stream's CRS. The geometry is \
            null where the record has no position.""",
            List.of(TextOptions.CHARSET, TextOptions.MAX_RECORD_SIZE, JsonDecoder.MAX_DEPTH));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public Reading reading(Settings settings, Settings metadata, PlanContext context) {
        TextOptions options = TextOptions.of(settings, context);
        Layout layout = Layout.ofFeatures(metadata, context);
        int x = layout.coordinate(Role.X);
        int y = layout.coordinate(Role.Y);
        return new DecodedReading(
                layout,
                () -> new JsonDecoder(
                        layout,
                        options,
                        settings.get(JsonDecoder.MAX_DEPTH),
                        new JsonDecoder.Wrapping.Features(),
                        scanner -> new FeatureMapping(layout, x, y, scanner)));
    }

    @Override
    public Supplier<Encoder> writing(Settings settings, Schema schema, PlanContext context) {
        TextOptions options = TextOptions.of(settings, context);
        return () -> encoder(new RowEncoder.Template(schema).text("{\"type\":\"Feature\","), options);
    }

    /** Ends a template, which has opened the Feature, with the properties and the geometry. */
    public static Encoder encoder(RowEncoder.Template template, TextOptions options) {
        Schema schema = template.schema();
        JsonSyntax.layOut(WrittenFields.visible(schema), template.text("\"properties\":"));
        template.text(",\"geometry\":");
        if (schema.has(Role.GEOMETRY)) {
            template.value(schema.column(Role.GEOMETRY)).text("}");
        } else if (schema.hasPosition()) {
            template.endWithPoint("{\"type\":\"Point\",\"coordinates\":[", ",", "]}}", "null}");
        } else {
            template.text("null}");
        }
        return template.build(new JsonSyntax(), new byte[0], options);
    }
}
