package io.tracklight.operators.fence;

import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Routing;
import io.tracklight.node.Spec;
import io.tracklight.node.StateSpec;
import io.tracklight.node.Unplannable;
import io.tracklight.operators.fence.source.FenceLoader;
import io.tracklight.time.Timing;
import java.util.List;
import java.util.stream.Stream;

/** Tells when each object enters and leaves each fence. */
public final class GeoTaggerMapper implements OperatorType {
    private enum FirstSighting {
        ENTER,
        INSIDE
    }

    private static final Key<FirstSighting> FIRST_SIGHTING = Key.withDefault(
            "firstSighting",
            ValueType.choice(FirstSighting.class),
            "\"ENTER\"",
            "The status of an object whose first position is in a fence. `INSIDE` spares a parked fleet a burst of"
                    + " alerts at go-live.");

    private static final Spec SPEC = new Spec(
            "GeoTaggerMapper",
            "map",
            "Tells when each object enters and leaves each fence.",
            """
            Needs a feature ID and a position. For each position it writes an `EXIT` record for each fence that the \
            object has just left, then an `ENTER` or `INSIDE` record for each fence that it is in, each group ordered \
            by fence ID as text. If there are none, it writes one `OUTSIDE` record. It appends `geoWithin`, \
            `geoStatus`, `geoFenceId` and `geoFenceName`, unless the keys below name them otherwise.

            The boundary is inside, holes are outside, and the test is exact. A line or region is in a fence that it \
            touches. Positions count in arrival order.

            A record is rejected, and changes no state, if it has no ID or its position is missing or outside the \
            range of the stream's CRS. With `timeFieldName`, so is one that is older than the object's latest, or \
            more than `maxAhead` ahead of the time it was taken in.

            The node remembers each object's fences by their IDs, so the fence file can be edited between runs. An \
            object in a fence that is gone gets its `EXIT` at its next position. Where the IDs are record numbers, an \
            edit that gives a number to another fence is refused.
            """,
            Stream.of(FenceLoader.KEYS, TagFields.KEYS, List.of(FIRST_SIGHTING))
                    .<Key<?>>flatMap(List::stream)
                    .toList());

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        int earlierErrors = context.diagnostics().errorCount();
        requireId(settings, input, context);
        TagFields fields = new TagFields(settings, input, context);
        FencedStream stream = FencedStream.plan(settings, input, context);
        if (context.diagnostics().errorCount() > earlierErrors) {
            throw new Unplannable();
        }
        Status firstSighting = settings.get(FIRST_SIGHTING) == FirstSighting.ENTER ? Status.ENTER : Status.INSIDE;
        Lazy<FenceCatalog> catalog = new Lazy<>(() -> FenceCatalog.of(stream.fences()));
        RecordNumbers numbers = new RecordNumbers(stream.fences());
        OperatorPlan plan = new OperatorPlan(
                fields.output(),
                Routing.BY_ID,
                new StateSpec(input.field(input.column(Role.ID)).name(), StateHeader::describer),
                task -> new GeoTagger(
                        input,
                        new Locator(stream, task),
                        new Whereabouts(catalog.get(), numbers, input.has(Role.TIME)),
                        new Tags(fields, task.nodeName()),
                        firstSighting));
        return Timing.perKey(input, false).apply(plan, input);
    }

    private static void requireId(Settings settings, Schema input, PlanContext context) {
        if (input.hasId()) {
            return;
        }
        String hint = input.has(Role.ID)
                ? "a node before this one deletes the ID field: delete it after the geofence"
                : "set `idFieldName` in the receiver's `metadata` to the field that tells objects apart; the fields"
                        + " here are " + String.join(", ", input.visibleNames());
        context.diagnostics()
                .error(settings.span(), "a geofence needs a feature ID, and the records that reach it have none", hint);
    }
}
