package io.tracklight.operators.fields;

import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.expression.Expression;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Spec;
import java.util.List;
import java.util.stream.IntStream;

/** Adds a computed field. */
public final class FeatureInsertMapper implements OperatorType {
    private static final Key<Text> NAME = Key.required("fieldName", ValueType.NAME, "The name of the new field.");
    private static final Key<Text> EXPRESSION =
            Key.required("expression", ValueType.EXPRESSION, "Its value, such as `[speed] * 3.6`.");
    private static final Key<FieldType> TYPE =
            Key.optional("nType", ValueType.FIELD_TYPE, "Its type. Default: that of the expression.");
    private static final Key<Integer> INDEX = Key.optional(
            "insertIndex",
            ValueType.whole(0, Integer.MAX_VALUE),
            "Its position among the fields, from 0. Default: after the last.");

    private static final Spec SPEC = new Spec(
            "FeatureInsertMapper", "map", "Adds a computed field.", """
            The [expression](expressions.md) sees the fields that reach the node. A record whose value cannot be \
            computed, or does not fit `nType`, goes to the dead letters.""", List.of(NAME, EXPRESSION, TYPE, INDEX));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        Text text = settings.get(EXPRESSION);
        Expression expression = settings.find(TYPE)
                .map(type -> Expression.compile(text, input, type, context))
                .orElseGet(() -> Expression.compile(text, input, context));
        String name = FieldNames.unused(
                settings.get(NAME), input.visibleNames(), "to change its value, use `FeatureCalculateMapper`", context);

        int column = column(settings, input, context);
        int[] order = IntStream.rangeClosed(0, input.size())
                .map(i -> i < column ? i : i == column ? input.size() : i - 1)
                .toArray();
        return OperatorPlan.stateless(
                input.append(List.of(new Field(name, expression.type()))).project(order),
                Evaluation.mapper(
                        expression, (batch, values) -> batch.append(values).project(order)));
    }

    private static int column(Settings settings, Schema input, PlanContext context) {
        int[] visible = input.visibleColumns();
        int index = settings.find(INDEX).orElse(visible.length);
        if (index > visible.length) {
            context.diagnostics()
                    .warning(
                            settings.span(INDEX),
                            "`insertIndex` is past the end, so the field goes last",
                            "positions count from 0, and the last here is " + visible.length);
        }
        return index < visible.length ? visible[index] : input.size();
    }
}
