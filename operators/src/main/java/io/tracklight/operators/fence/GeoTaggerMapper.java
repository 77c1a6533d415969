package io.tracklight.operators.fence;

import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Spec;
import io.tracklight.node.StateSpec;
import io.tracklight.node.Unplannable;
import io.tracklight.operators.crs.Crs;
import io.tracklight.operators.crs.CrsException;
import io.tracklight.operators.crs.Ground;
import io.tracklight.time.Timing;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells when each object enters and leaves each fence. */
public final class GeoTaggerMapper implements OperatorType {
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

            `exitBuffer`, `accuracyFieldName` and `confirmAfter` keep noisy positions from raising events, and \
            `dwellAfter` and `detectCrossing` add records. They combine, go by the positions' own times, and can be \
            turned on or off between runs. With `reloadEvery` or `fenceInput`, fences change while the model runs, each \
            time at a checkpoint. [Geofences](geofences.md) has the rules.
            """,
            Stream.of(FencedStream.KEYS, TagFields.KEYS, TrackOptions.KEYS)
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
        TrackOptions options = TrackOptions.of(settings, input, context);
        FenceAttributes attributes = FenceAttributes.of(settings, context);
        TagFields fields = new TagFields(settings, input, options, attributes, context);
        FencedStream stream = new FencedStream(settings, input, attributes, context);
        if (context.diagnostics().errorCount() > earlierErrors) {
            throw new Unplannable();
        }
        context.announce(stream.fencing(fields.events(settings)));
        Ground ground = options.looksAtEdges() ? ground(settings, input, context) : null;
        OperatorPlan plan = new OperatorPlan(
                fields.output(),
                stream.routing(),
                new StateSpec(input.field(input.column(Role.ID)).name(), StateHeader::describer),
                task -> new GeoTagger(stream, options, fields, ground, task));
        return Timing.perKey(input, options.forgetAfter() > 0).apply(plan, input);
    }

    @Override
    public Optional<Text> broadcastInput(Settings settings) {
        return FenceEdits.named(settings);
    }

    private static Ground ground(Settings settings, Schema input, PlanContext context) {
        try {
            return Ground.of(Crs.ofEpsg(input.epsg()));
        } catch (CrsException e) {
            throw context.refuse(
                    settings.span(),
                    "cannot measure metres in the stream's CRS: " + e.getMessage(),
                    "check `epsg` in the receiver's `metadata`");
        }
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
