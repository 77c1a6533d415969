package io.tracklight.operators.fields;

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

/** Keeps the records for which a condition holds. */
public final class FeatureFilter implements OperatorType {
    private static final Key<Text> FILTER =
            Key.required("filter", ValueType.EXPRESSION, "The condition, such as `[speed] > 5 && [line] IN 1,3,5`.");

    private static final Spec SPEC =
            new Spec("FeatureFilter", "filter", "Keeps the records for which a condition holds.", """
            A record for which the [expression](expressions.md) is false or null is dropped. One for which it cannot \
            be computed goes to the dead letters. The fields do not change.""", List.of(FILTER));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        Expression condition = Expression.compile(settings.get(FILTER), input, FieldType.BOOLEAN, context);
        return OperatorPlan.stateless(
                input, (batch, out) -> out.emit(new Evaluation(condition, batch, out).whereTrue(batch)));
    }
}
