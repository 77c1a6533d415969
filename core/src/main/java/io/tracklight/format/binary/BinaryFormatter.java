package io.tracklight.format.binary;

import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.format.Layout;
import io.tracklight.format.TextOptions;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.Encoder;
import io.tracklight.node.FormatType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import io.tracklight.node.Spec;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Takes each message as it is. */
public final class BinaryFormatter implements FormatType {
    private static final Key<Text> FIELD = Key.optional(
            "fieldName",
            ValueType.NAME,
            "Writing: the field that holds the message. By default the first `LONGBINARY`.");

    private static final Spec SPEC = new Spec(
            "BinaryFormatter",
            "formatter",
            "Reads and writes each message as the bytes of one field.",
            """
            The field is the one `LONGBINARY` field of `metadata`, or `data` where none is declared; others can be \
            computed from it. On writing, null is an empty message.""",
            List.of(FIELD, Framing.DELIMITED, TextOptions.MAX_RECORD_SIZE));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public Reading reading(Settings settings, Settings metadata, PlanContext context) {
        Layout layout = Layout.ofOne(new Field("data", FieldType.LONGBINARY), metadata, context);
        Framing framing = Framing.of(settings, context);
        return new FramedReading(layout, framing, () -> (source, place, bytes, from, length, intake) -> {
            if (framing.admits(source, place, bytes, from, length, intake)) {
                intake.column(0).setValue(intake.row(), Arrays.copyOfRange(bytes, from, from + length));
                intake.accept(source, place, 0, bytes, from, length);
            }
        });
    }

    @Override
    public Supplier<Encoder> writing(Settings settings, Schema schema, PlanContext context) {
        IntPredicate isBinary = column -> schema.field(column).type() == FieldType.LONGBINARY;
        int column = settings.find(FIELD)
                .map(name -> IntStream.of(context.column(schema, name)))
                .orElseGet(() -> IntStream.of(schema.visibleColumns()))
                .filter(isBinary)
                .findFirst()
                .orElseThrow(() -> context.refuse(
                        settings.span(FIELD),
                        "`BinaryFormatter` needs a `LONGBINARY` field to write",
                        "the fields here are " + schema.visibleFields()));
        Framing framing = Framing.of(settings, context);
        return () -> framing.encoder((batch, row, out) -> {
            if (batch.column(column).get(row) instanceof byte[] bytes) {
                out.append(bytes);
            }
        });
    }
}
