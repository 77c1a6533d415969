package io.tracklight.operators.windows;

import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import java.util.Locale;

/**
 * One figure that a window puts out.
 *
 * @param column of the input; -1 for a count of the records
 * @param source that column's field, which saved state must match
 */
record Aggregate(Statistic statistic, int column, Field source, Field output) {
    enum Statistic {
        COUNT,
        DISTINCT,
        SUM,
        MIN,
        MAX,
        MEAN,
        DEVIATION
    }

    private static final Key<Statistic> FUNCTION = Key.required(
            "function",
            ValueType.lowerCaseChoice(Statistic.class),
            "`count` counts records, or a field's values, and `distinct` the different ones. `min` and `max` take times"
                    + " too. `deviation` is the sample standard deviation. Nulls are left out. A figure of no values,"
                    + " the deviation of one, and a sum too large for its type are null.");
    private static final Key<Text> FIELD = Key.optional("fieldName", ValueType.NAME, "The field to sum up.");
    static final Key<Text> NAME = Key.optional(
            "name", ValueType.NAME, "The new field. By default the function and the field, as in `meanSpeed`.");

    static final ValueType<Settings> TYPE = ValueType.object(FUNCTION, FIELD, NAME);

    static Aggregate of(Settings settings, Schema input, PlanContext context) {
        Statistic statistic = settings.get(FUNCTION);
        String word = statistic.name().toLowerCase(Locale.ROOT);
        if (!settings.has(FIELD) && statistic != Statistic.COUNT) {
            throw context.refuse(settings.span(), "`" + word + "` needs a `fieldName`", "name the field to sum up");
        }
        int column = settings.has(FIELD) ? context.column(input, settings.get(FIELD)) : -1;
        Field source = column < 0 ? new Field("", FieldType.INT64) : input.field(column);
        FieldType type = source.type();
        FieldType result =
                switch (statistic) {
                    case COUNT, DISTINCT -> FieldType.INT64;
                    case MIN, MAX -> type.isNumber() || type == FieldType.DATETIME ? type : null;
                    case SUM -> type.isInteger() ? FieldType.INT64 : type.isNumber() ? FieldType.DOUBLE : null;
                    case MEAN, DEVIATION -> type.isNumber() ? FieldType.DOUBLE : null;
                };
        if (result == null) {
            throw context.refuse(
                    settings.span(FIELD),
                    "`" + word + "` needs a number, and `" + source.name() + "` is " + type,
                    "give the field a numeric `nType`, or compute a number from it first");
        }
        String name = settings.find(NAME)
                .map(Text::value)
                .filter(given -> !given.isEmpty())
                .orElse(word + capitalized(source.name()));
        return new Aggregate(statistic, column, source, new Field(name, result));
    }

    private static String capitalized(String name) {
        return name.isEmpty() ? name : Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    /** Takes its words in every pane. */
    Accumulator accumulator(Slab panes) {
        return switch (statistic) {
            case COUNT -> new Tally(panes, column);
            case DISTINCT -> new DistinctValues(panes, column);
            case MIN, MAX -> new Extreme(panes, column, statistic == Statistic.MAX);
            case SUM, MEAN, DEVIATION -> new Moments(panes, column, statistic);
        };
    }

    @Override
    public String toString() {
        return statistic.name().toLowerCase(Locale.ROOT) + (column < 0 ? "" : " of " + source);
    }
}
