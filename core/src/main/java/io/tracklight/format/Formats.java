package io.tracklight.format;

import io.tracklight.data.Schema;
import io.tracklight.model.ChosenFormat;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.Encoder;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import java.util.function.Supplier;

/** The keys by which receivers and senders choose a format, and the planning that follows from them. */
public final class Formats {
    public static final Key<ChosenFormat> READER = Key.required(
            "reader", ValueType.FORMAT, "The format of the input: a formatter's `className` and its keys.");

    public static final Key<Settings> METADATA =
            Key.required("metadata", Metadata.TYPE, "The fields of the records, and what they mean.");

    public static final Key<ChosenFormat> FORMATTER = Key.withDefault(
            "formatter",
            ValueType.FORMAT,
            "{\"className\": \"GeoJsonFormatter\"}",
            "The format of the output: a formatter's `className` and its keys.");

    private Formats() {}

    /** Plans the input of a receiver that lists {@link #READER} and {@link #METADATA}. */
    public static Reading reading(Settings node, PlanContext context) {
        ChosenFormat reader = node.get(READER);
        return reader.type().reading(reader.settings(), node.get(METADATA), context);
    }

    /** Plans the output of a sender that lists {@link #FORMATTER}. */
    public static Supplier<Encoder> writing(Settings node, Schema schema, PlanContext context) {
        ChosenFormat formatter = node.get(FORMATTER);
        return formatter.type().writing(formatter.settings(), schema, context);
    }
}
