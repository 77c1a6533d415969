package ${package};

import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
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
import java.util.List;

/** Declares the node, and checks it against the fields that reach it. */
public final class ${nodeName} implements OperatorType {
    private static final Key<Text> FIELD = Key.required("fieldName", ValueType.NAME, "The number to watch.");
    private static final Key<Text> PEAK =
            Key.withDefault("peakFieldName", ValueType.NAME, "\"peak\"", "The field for the highest value.");

    private static final Spec SPEC = new Spec(
            "${nodeName}",
            "map",
            "Adds each object's highest value so far.",
            "Needs a feature ID. The peak is null until the object has had a value.",
            List.of(FIELD, PEAK));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        if (!input.hasId()) {
            throw context.refuse(settings.span(), "the records have no feature ID", "set `idFieldName` in `metadata`");
        }
        Text field = settings.get(FIELD);
        int valueColumn = context.column(input, field);
        if (!input.field(valueColumn).type().isNumber()) {
            throw context.refuse(field.span(), "`" + field + "` is not a number", "name a numeric field");
        }
        Text peak = settings.get(PEAK);
        if (input.indexOf(peak.value()) >= 0) {
            throw context.refuse(settings.span(PEAK), "there is a field `" + peak + "` already", "set `peakFieldName`");
        }
        int idColumn = input.column(Role.ID);
        return new OperatorPlan(
                input.append(List.of(new Field(peak.value(), FieldType.DOUBLE))),
                Routing.BY_ID,
                new StateSpec(input.field(idColumn).name(), ${nodeName}Task::describe),
                task -> new ${nodeName}Task(idColumn, valueColumn));
    }
}
