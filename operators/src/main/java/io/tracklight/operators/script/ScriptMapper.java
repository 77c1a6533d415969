package io.tracklight.operators.script;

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
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Computes fields with JavaScript. */
public final class ScriptMapper implements OperatorType {
    private static final Duration SHORTEST_LIMIT = Duration.ofMillis(250);
    private static final long LEAST_MEMORY = 32 << 20;

    private static final Key<Text> NAME = Key.required("name", ValueType.NAME, "The field's name.");
    private static final Key<FieldType> TYPE = Key.required("nType", ValueType.FIELD_TYPE, "Its type.");
    private static final Key<List<Settings>> OUTPUTS = Key.required(
            "outputFields",
            ValueType.listOf(ValueType.object(NAME, TYPE)),
            "The fields that the script sets. A new one is appended; one that exists must keep its type.");
    private static final Key<Duration> TIME_LIMIT = Key.withDefault(
            "timeLimit", ValueType.DURATION, "\"1s\"", "The processor time for one record; 250 ms or more.");
    private static final Key<Long> MEMORY_LIMIT = Key.withDefault(
            "memoryLimit", ValueType.SIZE, "\"128MB\"", "The heap of each task's scripts; 32 MB or more.");

    private static final Spec SPEC = new Spec(
            "ScriptMapper",
            "map",
            "Sets fields with JavaScript.",
            """
            The script is the body of a function of `record`, in strict mode, as in \
            `return {fahrenheit: record.celsius * 1.8 + 32}`. It returns an object with the `outputFields`, or `null` \
            to drop the record. A field that it leaves out keeps its value, or is null if new; NaN is null too. The \
            engine is Rhino, which has most of ES2015 but no `class`, `eval`, `Proxy` or modules.

            Times are `Date`s, to the millisecond and in the stream's `timeZone`. Whole numbers past 2^53 are \
            `BigInt`s, bytes are arrays of numbers, and geometries are WKT; the last two cannot be set.

            A script reaches no file, network or Java, and keeps nothing from one record to the next: the built-in \
            objects are read-only. So that a replay agrees, it cannot read the clock, and `Math.random` is seeded by the \
            event ID. A record goes to the dead letters if the script throws, passes a limit, returns a value that does \
            not fit its field, or returns more than 1 MB.

            Each task runs its scripts in a Java process of its own, which starts with the first record. An expression \
            in `FeatureInsertMapper` is much faster, where one will do.
            """,
            List.of(ScriptText.INLINE, ScriptText.FILE, OUTPUTS, TIME_LIMIT, MEMORY_LIMIT));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        if (settings.get(TIME_LIMIT).compareTo(SHORTEST_LIMIT) < 0) {
            throw context.refuse(
                    settings.span(TIME_LIMIT),
                    "`timeLimit` is under 250 ms",
                    "the first record needs time to load the engine");
        } else if (settings.get(MEMORY_LIMIT) < LEAST_MEMORY) {
            throw context.refuse(
                    settings.span(MEMORY_LIMIT), "`memoryLimit` is under 32 MB", "write it like \"128MB\"");
        }
        Schema output = input;
        List<Integer> targets = new ArrayList<>();
        List<Field> outputs = new ArrayList<>();
        for (Settings declared : settings.get(OUTPUTS)) {
            Field field = new Field(declared.get(NAME).value(), declared.get(TYPE));
            int column = output.indexOf(field.name());
            check(declared, column < 0 ? null : output.field(column), targets.contains(column), context);
            targets.add(column < 0 ? output.size() : column);
            output = column < 0
                    ? output.append(List.of(field))
                    : output.withField(column, output.field(column).unlimited());
            outputs.add(field);
        }
        Assignment assignment = new Assignment(
                ScriptText.checked(settings, context),
                input.visibleFields(),
                outputs,
                input.time().zone().getId(),
                TimeUnit.NANOSECONDS.convert(settings.get(TIME_LIMIT)));
        return OperatorPlan.stateless(
                output, new Scripted(assignment, settings.get(MEMORY_LIMIT), input.visibleColumns(), targets));
    }

    private static void check(Settings declared, @Nullable Field existing, boolean repeated, PlanContext context) {
        Text name = declared.get(NAME);
        FieldType type = declared.get(TYPE);
        if (name.value().isEmpty() || repeated) {
            throw context.refuse(name.span(), "each output field needs a name of its own", "rename this one");
        } else if (type == FieldType.GEOMETRY || type == FieldType.LONGBINARY) {
            throw context.refuse(
                    declared.span(TYPE), "a script cannot set a " + type + " field", "return TEXT instead");
        } else if (existing != null && existing.type() != type) {
            throw context.refuse(
                    declared.span(TYPE),
                    "the field `" + existing.name() + "` is " + existing.type() + ", not " + type,
                    "keep its type, or give the new field another name");
        }
    }
}
