package io.tracklight.connector.protobuf;

import io.tracklight.data.Schema;
import io.tracklight.format.TextOptions;
import io.tracklight.format.binary.Framing;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.Encoder;
import io.tracklight.node.FormatType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import io.tracklight.node.Spec;
import java.util.List;
import java.util.function.Supplier;

/** Reads and writes Protocol Buffers messages. */
public final class ProtobufFormatter implements FormatType {
    static final Key<Text> PROTO_FILE = Key.required(
            "protoFile", ValueType.PATH, "The `.proto` file. Its imports start at its folder, and travel with it.");
    static final Key<Text> MESSAGE =
            Key.required("messageName", ValueType.NAME, "The message's name, with or without its package.");
    static final Key<Text> ARRAY_PATH = Key.optional(
            "arrayExpression",
            ValueType.NAME,
            "Reading: the dotted path of the repeated field that holds the records, such as `entity`.");

    private static final Spec SPEC = new Spec(
            "ProtobufFormatter",
            "formatter",
            "Reads and writes Protocol Buffers, such as GTFS-Realtime.",
            """
            On reading, a field's `source` is a dotted path, as in JSON: `vehicle.position.latitude`. Enums are read as \
            their names, maps as structs, and a `google.protobuf.Timestamp` as a time. An absent field is null, or zero \
            in proto3 where it is not `optional`. A dead letter shows the record as JSON.

            On writing, each record is one message. A field goes to the scalar with its name, which may be a dotted \
            path; its type must fit without loss, except that a `DOUBLE` may be rounded to a `float`. A time is seconds \
            in an integer, or a `Timestamp`. Fields that the message lacks are left out, with a warning.""",
            List.of(PROTO_FILE, MESSAGE, ARRAY_PATH, Framing.DELIMITED, TextOptions.MAX_RECORD_SIZE));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public Reading reading(Settings settings, Settings metadata, PlanContext context) {
        Framing framing = Framing.of(settings, context);
        return ProtoReading.plan(ProtoFiles.load(settings, context), framing, settings, metadata, context);
    }

    @Override
    public Supplier<Encoder> writing(Settings settings, Schema schema, PlanContext context) {
        Framing framing = Framing.of(settings, context);
        MessageWriter writer = MessageWriter.plan(ProtoFiles.load(settings, context), schema, settings.span(), context);
        return () -> framing.encoder(writer::write);
    }
}
