package io.tracklight.operators.fields;

import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Spec;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/** Removes fields. */
public final class FeatureDeleteMapper implements OperatorType {
    private static final Key<List<Text>> NAMES =
            Key.required("deleteFieldNames", ValueType.listOf(ValueType.NAME), "The fields to remove.");

    private static final Spec SPEC = new Spec("FeatureDeleteMapper", "map", "Removes fields.", """
            The position and the event time outlive their fields. Once the ID field is removed, each object's records \
            stay in order, but a later node that needs the ID is a compile error.""", List.of(NAMES));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        Collection<Integer> deleted =
                FieldNames.columns(settings.get(NAMES), input, context).values();
        Schema hidden = input;
        for (int column : deleted) {
            hidden = hidden.withField(column, input.field(column).hide());
        }
        int[] kept = IntStream.range(0, input.size())
                .filter(column -> !deleted.contains(column) || input.roles().containsValue(column))
                .toArray();
        return OperatorPlan.stateless(hidden.project(kept), (batch, out) -> out.emit(batch.project(kept)));
    }
}
