package io.tracklight.operators.fields;

import io.tracklight.data.Batch;
import io.tracklight.data.Field;
import io.tracklight.data.Schema;
import io.tracklight.expression.Expression;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Spec;
import java.util.List;

/** Gives a field a computed value. */
public final class FeatureCalculateMapper implements OperatorType {
    private static final Key<Text> NAME = Key.required("fieldName", ValueType.NAME, "The field to write.");
    private static final Key<Text> EXPRESSION =
            Key.required("expression", ValueType.EXPRESSION, "Its new value, which may use the old one.");

    private static final Spec SPEC = new Spec(
            "FeatureCalculateMapper", "map", "Gives a field a computed value.", """
            The field keeps its type and its meaning: a new value for x or y moves the point. A field that does not \
            exist is added last with the type of the [expression](expressions.md), and with a warning. A record whose \
            value cannot be computed, or does not fit the type, goes to the dead letters.""", List.of(NAME, EXPRESSION));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        int column = input.indexOf(settings.get(NAME).value());
        if (column < 0) {
            return adding(settings.get(NAME), settings.get(EXPRESSION), input, context);
        }
        Field field = input.field(column);
        Expression expression = Expression.compile(settings.get(EXPRESSION), input, field.type(), context);
        return OperatorPlan.stateless(
                input.withField(column, field.unlimited()),
                Evaluation.mapper(expression, (batch, values) -> batch.withColumn(column, values)));
    }

    private static OperatorPlan adding(Text name, Text value, Schema input, PlanContext context) {
        String added = FieldNames.unused(name, List.of(), "", context);
        context.diagnostics()
                .warning(
                        name.span(),
                        "there is no field `" + name + "`, so it is added",
                        Spelling.nearest(added, input.visibleNames())
                                .map(Spelling::suggest)
                                .orElse("`FeatureInsertMapper` adds a field without this warning"));
        Expression expression = Expression.compile(value, input, context);
        return OperatorPlan.stateless(
                input.append(List.of(new Field(added, expression.type()))),
                Evaluation.mapper(expression, Batch::append));
    }
}
