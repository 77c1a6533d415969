package io.tracklight.operators.tracks;

import io.tracklight.data.Batch;
import io.tracklight.data.FieldType;
import io.tracklight.data.Keys;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.data.TextColumn;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Routing;
import io.tracklight.node.Spec;
import io.tracklight.node.StateSpec;
import io.tracklight.operators.tracks.AddedFields.Named;
import io.tracklight.time.Timing;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Tells when two objects come near each other, and when they part.
 *
 * <p>The work is split by group and not by area: a record says where an object is but not where it was, so the task of
 * the area that it has just left would go on pairing others with its ghost.
 */
public final class ProximityMapper implements OperatorType {
    private static final TextColumn ONE_GROUP = TextColumn.of(List.of("all"));

    private static final Key<Double> DISTANCE =
            Key.required("distance", ValueType.NUMBER, "Objects are near at this many metres or fewer.");
    private static final Key<Double> PART_DISTANCE = Key.optional(
            "partDistance",
            ValueType.NUMBER,
            "They part beyond this many metres; by default `distance`. A margin keeps a pair from flapping.");
    private static final Key<List<Text>> KEY_FIELDS = Key.withDefault(
            "keyFieldNames",
            ValueType.listOf(ValueType.NAME),
            "[]",
            "Only objects with the same values in these fields, such as a customer or a port, can meet.");
    private static final Key<Duration> FORGET_AFTER = Key.withDefault(
            "forgetAfter",
            ValueType.DURATION,
            "\"10m\"",
            "How long a position counts. An object that is silent for longer parts from all others, and is forgotten.");
    private static final List<Named> FIELDS = List.of(
            Named.usual("statusFieldName", "proximityStatus", FieldType.TEXT, "The field for `NEAR` or `PART`.")
                    .limitedTo(List.of(ProximityWatch.NEAR, ProximityWatch.PART)),
            Named.usual("otherIdFieldName", "otherId", FieldType.TEXT, "The field for the other object's ID as text."),
            Named.usual(
                    "distanceFieldName", "otherDistance", FieldType.DOUBLE, "The field for the metres between them."),
            Events.EVENT_ID);

    private static final Spec SPEC = new Spec(
            "ProximityMapper",
            "map",
            "Writes a record when two objects come within a distance, and one when they part.",
            """
            Needs a feature ID and points. It compares the objects' latest positions, in time order, and writes one \
            `NEAR` and one `PART` for each meeting of a pair, and no other record. Each is the record of the object that \
            moved; where both did at the same time, of the one whose ID comes first as text. When an object falls \
            silent, its last record is the `PART`, dated `forgetAfter` later and with a null distance.

            Positions with the same time are compared with each other. Others are not interpolated, so two objects that \
            travel together but report in turns need a `partDistance` above what they cover between reports. Records \
            wait until the stream's time has passed theirs: on a quiet feed, a second or two and `allowedLateness`.

            Results are the same at any `parallelism`. Each group of `keyFieldNames` is the work of one task, so \
            without that key more tasks add no speed. Time and memory grow with the number of pairs that are near.

            A record is rejected, and changes no state, if it has no ID or no time, if its position is missing or out of \
            range, or if it is older than the object's latest or more than `forgetAfter` behind the stream.
            """,
            AddedFields.keys(FIELDS, DISTANCE, PART_DISTANCE, KEY_FIELDS, FORGET_AFTER));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        AddedFields fields = new AddedFields(FIELDS, settings, input, context);
        Tracks.requireId(settings, input, context);
        double meet = Units.positive(DISTANCE, settings, context);
        double part = settings.find(PART_DISTANCE).orElse(meet);
        if (part < meet) {
            throw context.refuse(
                    settings.span(PART_DISTANCE),
                    "`partDistance` is less than `distance`",
                    "raise it, or leave it out");
        }
        int[] group = settings.get(KEY_FIELDS).stream()
                .mapToInt(name -> context.column(input, name))
                .toArray();
        int[] key = IntStream.concat(Arrays.stream(group), IntStream.of(input.column(Role.ID)))
                .toArray();
        ProximityWatch.Plan shared = new ProximityWatch.Plan(
                input, new Positions(settings, input, context), key, Units.lasting(FORGET_AFTER, settings, context));
        String keyedBy = Arrays.stream(key)
                .mapToObj(column -> input.field(column).name())
                .collect(Collectors.joining(", "));
        OperatorPlan plan = new OperatorPlan(
                fields.output(),
                new Routing(List.of(input.size()), batch -> batch.append(groups(batch, group)), Set.of()),
                new StateSpec(keyedBy, ProximityWatch::describer),
                task -> new ProximityWatch(
                        shared, new Pairs(meet, part), new Events(input, FIELDS, fields, task.nodeName())));
        return new Timing(true, true).apply(plan, input);
    }

    private static TextColumn groups(Batch batch, int[] columns) {
        return columns.length == 0 ? ONE_GROUP.select(new int[batch.size()], batch.size()) : Keys.of(batch, columns);
    }
}
