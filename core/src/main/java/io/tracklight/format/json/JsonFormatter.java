package io.tracklight.format.json;

import io.tracklight.data.Schema;
import io.tracklight.format.DecodedReading;
import io.tracklight.format.Layout;
import io.tracklight.format.RowEncoder;
import io.tracklight.format.TextOptions;
import io.tracklight.format.WrittenFields;
import io.tracklight.format.json.JsonDecoder.Wrapping;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.Encoder;
import io.tracklight.node.FormatType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import io.tracklight.node.Spec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads and writes JSON objects. */
public final class JsonFormatter implements FormatType {
    private static final Key<Boolean> IS_ARRAY = Key.optional(
            "isJsonArray",
            ValueType.BOOLEAN,
            "Whether records come in arrays. An array at the top is read in any case; `false` turns"
                    + " `arrayExpression` off. On writing, `true` puts each record in an array of its own.");
    private static final Key<String> ARRAY_PATH = Key.optional(
            "arrayExpression",
            ValueType.TEXT,
            "The dotted path of the array that holds the records, such as `data.list`.");

    private static final int DEEPEST_MADE_HERE = 500;

    private static final Spec SPEC = new Spec(
            "JsonFormatter",
            "formatter",
            "Reads and writes JSON, one object to a record.",
            """
            Reads one object per line, pretty-printed objects, arrays of any length and FeatureCollections. A \
            field's `source` is a dotted path such as `location.x` or `position[0]`. A missing key is null, numbers \
            may stand in quotes, and a broken line costs one record. Writes one object per line.

            Geometries are GeoJSON (on reading also WKT), and bytes are base64.""",
            List.of(
                    IS_ARRAY,
                    ARRAY_PATH,
                    TextOptions.CHARSET,
                    TextOptions.MAX_RECORD_SIZE,
                    JsonDecoder.MAX_DEPTH,
                    WrittenFields.WRITE_POSITION));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public Reading reading(Settings settings, Settings metadata, PlanContext context) {
        TextOptions options = TextOptions.of(settings, context);
        return reading(
                Layout.ofObjects(metadata, context), arrayPath(settings), options, settings.get(JsonDecoder.MAX_DEPTH));
    }

    /** For a format that turns each of its messages into JSON, and has limits of its own. */
    public static DecodedReading reading(Layout layout, Optional<String> arrayPath) {
        return reading(layout, arrayPath, TextOptions.MADE_HERE, DEEPEST_MADE_HERE);
    }

    private static DecodedReading reading(
            Layout layout, Optional<String> arrayPath, TextOptions options, int maxDepth) {
        boolean readsFeaturesKey = layout.inputs().stream()
                .anyMatch(input -> PathNode.steps(input.source().value()).get(0).equals("features"));
        Wrapping wrapping = arrayPath
                .<Wrapping>map(Wrapping.At::new)
                .orElse(readsFeaturesKey ? new Wrapping.None() : new Wrapping.Features());
        return new DecodedReading(
                layout,
                () -> new JsonDecoder(
                        layout, options, maxDepth, wrapping, scanner -> new PathMapping(layout, scanner)));
    }

    @Override
    public Supplier<Encoder> writing(Settings settings, Schema schema, PlanContext context) {
        TextOptions options = TextOptions.of(settings, context);
        Map<String, Integer> columns = WrittenFields.of(settings, schema, context);
        List<String> keys = arrayPath(settings).map(PathNode::steps).orElse(List.of());
        boolean inArray = !keys.isEmpty() || settings.find(IS_ARRAY).orElse(false);
        return () -> {
            RowEncoder.Template template = new RowEncoder.Template(schema);
            keys.forEach(key -> template.text("{" + JsonSyntax.quote(key) + ":"));
            JsonSyntax.layOut(columns, template.text(inArray ? "[" : ""));
            return template.text((inArray ? "]" : "") + "}".repeat(keys.size()))
                    .build(new JsonSyntax(), new byte[0], options);
        };
    }

    private static Optional<String> arrayPath(Settings settings) {
        return settings.find(ARRAY_PATH)
                .filter(path -> !path.isEmpty() && settings.find(IS_ARRAY).orElse(true));
    }
}
