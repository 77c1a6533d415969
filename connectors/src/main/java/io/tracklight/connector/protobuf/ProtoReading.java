package io.tracklight.connector.protobuf;

import io.tracklight.data.Bytes;
import io.tracklight.data.Role;
import io.tracklight.data.Source;
import io.tracklight.format.DecodedReading;
import io.tracklight.format.Layout;
import io.tracklight.format.binary.FramedReading;
import io.tracklight.format.binary.Framing;
import io.tracklight.format.json.JsonFormatter;
import io.tracklight.format.json.JsonSyntax;
import io.tracklight.model.Settings;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.node.Causes;
import io.tracklight.node.Intake;
import io.tracklight.node.MessageDecoder;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;

/** Decodes each message into JSON, whose reader then finds the records and their fields. */
final class ProtoReading implements MessageDecoder {
    /** As a dead letter's header, it says that the letter's text is JSON already. */
    private static final String AS_JSON = "protobuf as JSON";

    private final Shape shape;
    private final Framing framing;
    private final DecodedReading json;
    private final MessageDecoder records;
    private final JsonSyntax syntax = new JsonSyntax();
    private final Bytes text = new Bytes(1024);

    private ProtoReading(Shape shape, Framing framing, DecodedReading json) {
        this.shape = shape;
        this.framing = framing;
        this.json = json;
        this.records = json.inputDecoder();
    }

    static Reading plan(Shape message, Framing framing, Settings settings, Settings metadata, PlanContext context) {
        Optional<Text> arrayPath = settings.find(ProtobufFormatter.ARRAY_PATH)
                .filter(path -> !path.value().isEmpty());
        Shape record = arrayPath.map(path -> recordsAt(path, message, context)).orElse(message);
        Layout layout = Layout.ofObjects(metadata, context);
        for (Layout.Input input : layout.inputs()) {
            if (input.column() != layout.schema().column(Role.OTHERS)) {
                follow(input.source(), record, context);
            }
        }
        DecodedReading json = JsonFormatter.reading(layout, arrayPath.map(Text::value));
        return new FramedReading(layout, framing, () -> new ProtoReading(message, framing, json));
    }

    private static Shape recordsAt(Text path, Shape message, PlanContext context) {
        Shape.Member member = follow(path, message, context);
        if (!member.repeated() || member.message() == null) {
            throw context.refuse(
                    path.span(), "`" + path + "` is not a repeated message", "name the field that lists the records");
        }
        return member.message();
    }

    /** The member that a path leads to, or the map or list that it leads into. */
    private static Shape.Member follow(Text path, Shape start, PlanContext context) {
        Shape shape = start;
        String[] steps = path.value().split("[.\\[]", -1);
        for (int i = 0; ; i++) {
            String step = steps[i];
            Shape here = shape;
            Shape.Member member = here.member(step)
                    .orElseThrow(() -> context.refuse(
                            path.span(),
                            "the message `" + here.name() + "` has no field `" + step + "`",
                            Spelling.hint(step, here.names(), "fields")));
            if (i == steps.length - 1 || member.message() == null || member.isMap() || member.repeated()) {
                return member;
            }
            shape = member.message();
        }
    }

    @Override
    public void decode(Source source, long place, byte[] bytes, int from, int length, Intake intake) {
        text.resize(0);
        if (source.header().equals(AS_JSON)) {
            text.append(json.asMessage("", Arrays.copyOfRange(bytes, from, from + length)));
        } else if (framing.admits(source, place, bytes, from, length, intake)) {
            try {
                syntax.object(MessageReader.read(shape, bytes, from, length), text);
            } catch (IOException e) {
                intake.reject(
                        source,
                        place,
                        0,
                        bytes,
                        from,
                        length,
                        "the message is no `" + shape.name() + "`",
                        Causes.of(e));
            }
        }
        records.decode(
                new Source(source.identity(), source.label(), AS_JSON), place, text.array(), 0, text.size(), intake);
    }
}
