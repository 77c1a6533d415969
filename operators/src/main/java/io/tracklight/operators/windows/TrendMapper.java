package io.tracklight.operators.windows;

import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Spec;
import io.tracklight.operators.tracks.AddedFields;
import io.tracklight.operators.tracks.AddedFields.Named;
import io.tracklight.time.EventTimes;
import io.tracklight.time.Timing;
import java.time.Duration;
import java.util.List;

/** Tells when a value has risen or fallen by a share within a time. */
public final class TrendMapper implements OperatorType {
    private static final Key<Text> FIELD = Key.required("fieldName", ValueType.NAME, "The number to watch.");
    private static final Key<Double> PERCENT =
            Key.required("percent", ValueType.NUMBER, "The least change that counts, such as 10 for a tenth.");
    private static final Key<Duration> WITHIN = Key.required("within", ValueType.DURATION, "How far to look back.");

    private static final List<Named> FIELDS = List.of(
            Named.usual("trendFieldName", "trend", FieldType.TEXT, "The field for `RISE`, `FALL` or `STEADY`.")
                    .limitedTo(TrendWatch.WORDS),
            Named.usual(
                    "changeFieldName",
                    "trendPercent",
                    FieldType.DOUBLE,
                    "The field for the change in percent: negative for a fall, and null if steady or from zero."));

    private static final Spec SPEC = new Spec(
            "TrendMapper",
            "map",
            "Marks the records whose value has risen or fallen by a share within a time.",
            """
            Each value is compared with those of its key in the `within` before it, both ends included. It is a `RISE` \
            if it lies `percent` or more above the lowest of them, and a `FALL` if that far below the highest. Where \
            both hold, the more recent of the two decides. The share is of the earlier value's magnitude, so any \
            change from zero counts. Every record passes; a filter such as `[trend] == RISE` makes the alert.

            Both fields are null where the value is. Time is `timeFieldName`, else the time of intake. A record goes \
            to the dead letters if it has no time, is older than its key's latest, or is more than `within` behind \
            the watermark. A silent key is forgotten.
            """,
            AddedFields.keys(FIELDS, FIELD, PERCENT, WITHIN, GroupKey.FIELDS));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        AddedFields fields = new AddedFields(FIELDS, settings, input, context);
        GroupKey key = new GroupKey(settings, input, context);
        int column = context.column(input, settings.get(FIELD));
        Field field = input.field(column);
        if (!field.type().isNumber()) {
            throw context.refuse(
                    settings.span(FIELD),
                    "`" + field.name() + "` is " + field.type() + ", not a number",
                    "name a number");
        } else if (settings.get(PERCENT) <= 0) {
            throw context.refuse(
                    settings.span(PERCENT), "`percent` must be more than 0", "it applies to rises and falls alike");
        }
        TrendWatch.Rule rule =
                new TrendWatch.Rule(column, field.name(), settings.get(PERCENT), Shape.span(WITHIN, settings, context));
        EventTimes times = new EventTimes(input);
        return Timing.perKey(input, true)
                .apply(
                        key.plan(
                                fields.output(),
                                TrendWatch::describer,
                                task -> new TrendWatch(rule, key, times, fields)),
                        input);
    }
}
