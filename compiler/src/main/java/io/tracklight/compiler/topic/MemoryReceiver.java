package io.tracklight.compiler.topic;

import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.format.Completion;
import io.tracklight.format.Formats;
import io.tracklight.format.Layout;
import io.tracklight.format.Metadata;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Spec;
import java.util.List;

/** Takes the records of a topic's senders in the same topology. */
public final class MemoryReceiver implements OperatorType {
    private static final Key<Settings> METADATA = Key.optional(
            Formats.METADATA.name(),
            Formats.METADATA.type(),
            "Chooses, renames and computes fields, and names the ID, position and time anew. Each `source` is a field"
                    + " of the topic. Without it, records stay as they were sent.");

    private static final Spec SPEC = new Spec(
            "MemoryReceiver",
            "receiver",
            "Takes the records that `MemorySender`s pass to a topic.",
            "Every receiver of a topic gets all of its records. One of the models that are given together must send to it.",
            List.of(
                    MemorySender.TOPIC,
                    METADATA,
                    Key.optional("reader", ValueType.FORMAT, "No effect: records pass as they are.")));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        Settings metadata = settings.find(METADATA).orElse(null);
        if (metadata == null) {
            return OperatorPlan.stateless(input, (batch, out) -> out.emit(batch));
        }
        Layout layout = Layout.ofFields(metadata, context);
        if (layout.schema().hasPosition() && layout.schema().epsg() != input.epsg()) {
            throw context.refuse(
                    metadata.span(Metadata.EPSG),
                    "the topic's positions are in EPSG:" + input.epsg() + ", not EPSG:"
                            + layout.schema().epsg(),
                    "set `epsg` to " + input.epsg() + "; a `ProjectMapper` changes the CRS");
        }
        int[] sources = layout.inputs().stream()
                .mapToInt(field -> source(field, input, context))
                .toArray();
        Completion completion = layout.completion();
        return OperatorPlan.stateless(
                layout.schema(), (batch, out) -> out.emit(completion.complete(batch.project(sources), out)));
    }

    private static int source(Layout.Input wanted, Schema topic, PlanContext context) {
        int column = context.column(topic, wanted.source());
        FieldType type = topic.field(column).type();
        if (type != wanted.field().type()) {
            throw context.refuse(
                    wanted.source().span(),
                    "the topic's `" + wanted.source() + "` is " + type + ", not "
                            + wanted.field().type(),
                    "give the field the `nType` " + type + ", and convert it with an `expression` in another");
        }
        return column;
    }
}
