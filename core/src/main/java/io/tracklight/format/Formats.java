package io.tracklight.format;

import io.tracklight.data.Schema;
import io.tracklight.model.Binder;
import io.tracklight.model.ChosenFormat;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Spelling;
import io.tracklight.model.ValueType;
import io.tracklight.node.Encoder;
import io.tracklight.node.FolderContext;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** The keys by which receivers and senders choose a format, and the planning that follows from them. */
public final class Formats {
    public static final Key<ChosenFormat> READER = Key.required(
            "reader", ValueType.FORMAT, "The format of the input: a formatter's `className` and its keys.");

    public static final Key<Settings> METADATA =
            Key.withDefault("metadata", Metadata.TYPE, "{}", "The fields of the records, and what they mean.");

    public static final Key<ChosenFormat> FORMATTER = Key.withDefault(
            "formatter",
            ValueType.FORMAT,
            "{\"className\": \"GeoJsonFormatter\"}",
            "The format of the output: a formatter's `className` and its keys.");

    private Formats() {}

    /** Plans the input of a receiver that lists {@link #READER} and {@link #METADATA}. */
    public static Reading reading(Settings node, PlanContext context) {
        return reading(node, node.get(READER), List.of(), context);
    }

    /** Plans the input, in that format, of a receiver whose messages have those attributes. */
    public static Reading reading(Settings node, ChosenFormat reader, List<String> attributes, PlanContext context) {
        for (Settings field : node.get(METADATA).get(Metadata.FIELDS)) {
            field.find(Metadata.ATTRIBUTE)
                    .filter(name -> !attributes.contains(name.value()))
                    .ifPresent(name -> context.diagnostics()
                            .error(
                                    name.span(),
                                    "this receiver's messages have no attribute `" + name + "`",
                                    attributes.isEmpty()
                                            ? "read the value from the record, with `source`"
                                            : Spelling.hint(name.value(), attributes, "attributes")));
        }
        return reader.type().reading(reader.settings(), node.get(METADATA), context);
    }

    /** Plans the output of a sender that lists {@link #FORMATTER}. */
    public static Supplier<Encoder> writing(Settings node, Schema schema, PlanContext context) {
        ChosenFormat formatter = node.get(FORMATTER);
        return formatter.type().writing(formatter.settings(), schema, context);
    }

    /** Writes each record's visible fields as one JSON object, to show them to a user. */
    public static Encoder json(Schema schema) {
        Settings json = new Binder(new Diagnostics())
                .bind("{\"formatter\": {\"className\": \"JsonFormatter\"}}", List.of(FORMATTER))
                .orElseThrow();
        return writing(json, schema, new FolderContext(Path.of(""))).get();
    }
}
