package io.tracklight.bolts;

import io.tracklight.data.Schema;
import io.tracklight.grouping.KeyGroups;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.node.Spec;
import java.util.List;

/** Hands records to bolts that a Java program supplies. Planning it needs no Storm. */
public final class BoltSender implements SenderType {
    private static final Key<Text> EVENT_ID = Key.optional(
            "eventIdFieldName", ValueType.NAME, "A last field for the record's event ID, by which to know a repeat.");

    private static final Spec SPEC = new Spec(
            "BoltSender", "sender", "Emits each record as a tuple, for your own Storm bolts.", """
            Only for a model that a Java program adds to its own topology with the library. Bolts subscribe to the \
            node's name, and get the fields that reach it. A checkpoint waits for their acks, and a tuple that fails or \
            times out takes the model back to the last checkpoint. `whenDown` does not apply.
            """, List.of(EVENT_ID));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public boolean needsProgram() {
        return true;
    }

    @Override
    public SenderPlan plan(Settings settings, Schema input, PlanContext context) {
        Text eventId = settings.find(EVENT_ID).orElse(null);
        if (eventId != null && input.indexOf(eventId.value()) >= 0) {
            throw context.refuse(eventId.span(), "there is a field `" + eventId + "` already", "choose another name");
        }
        return new SenderPlan(KeyGroups.COUNT, true, new TupleOutput(input, eventId == null ? null : eventId.value()));
    }
}
