package io.tracklight.spouts.adapter;

import io.tracklight.format.Formats;
import io.tracklight.format.Metadata;
import io.tracklight.format.json.JsonFormatter;
import io.tracklight.model.ChosenFormat;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverPlan.Journalled.Repeats;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Spec;
import java.util.List;

/** Takes the tuples of a spout that a Java program supplies. Planning it needs no Storm. */
public final class SpoutReceiver implements ReceiverType {
    private static final Key<String> MESSAGE_FIELD = Key.optional(
            "messageField",
            ValueType.TEXT,
            "The tuple's field that holds the text or bytes for `reader`, such as `value` for `KafkaSpout`. By default"
                    + " the whole tuple is read, as a JSON object.");
    private static final Key<List<String>> IDENTITY_FIELDS = Key.withDefault(
            "identityFields",
            ValueType.listOf(ValueType.TEXT),
            "[]",
            "The tuple's fields that together tell it from every other, such as `topic`, `partition` and `offset`."
                    + " A tuple that the spout replays then counts once. Put a counter last.");
    private static final Key<ChosenFormat> READER = Key.withDefault(
            Formats.READER.name(), ValueType.FORMAT, "{\"className\": \"JsonFormatter\"}", Formats.READER.help());

    private static final Spec SPEC = new Spec(
            "SpoutReceiver",
            "receiver",
            "Takes the tuples of your own Storm spout.",
            """
            Only for a model that a Java program compiles with the library, and gives the spout. The spout runs inside \
            this node, as one task, and each tuple is acked once it is on disk in the journal. Without \
            `identityFields`, a tuple that the spout replays after a crash is a new record. A field's `attribute` can \
            name any field of the tuple.
            """,
            List.of(MESSAGE_FIELD, IDENTITY_FIELDS, READER, Formats.METADATA));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public boolean needsProgram() {
        return true;
    }

    @Override
    public ReceiverPlan plan(Settings settings, PlanContext context) {
        ChosenFormat reader = settings.get(READER);
        if (!settings.has(MESSAGE_FIELD) && !(reader.type() instanceof JsonFormatter)) {
            throw context.refuse(
                    settings.span(READER),
                    "this `reader` needs a `messageField`",
                    "name the tuple's field that holds the text, or leave `reader` out to read the tuple's own fields");
        }
        List<String> attributes = settings.get(Formats.METADATA).get(Metadata.FIELDS).stream()
                .flatMap(field -> field.find(Metadata.ATTRIBUTE).stream())
                .map(Text::value)
                .toList();
        TupleInput input =
                new TupleInput(settings.find(MESSAGE_FIELD).orElse(null), settings.get(IDENTITY_FIELDS), attributes);
        return new ReceiverPlan.Journalled(
                Formats.reading(settings, reader, attributes, context),
                input.identityFields().isEmpty() ? Repeats.UNKNOWN : Repeats.KNOWN,
                input);
    }
}
