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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Renames and reorders fields. */
public final class FeatureMapMapper implements OperatorType {
    private static final Key<Map<Text, Text>> NAMES = Key.withDefault(
            "srcToDesNamePair", ValueType.mapOf(ValueType.NAME), "{}", "The new name of each field, by its old name.");
    private static final Key<Map<Text, Integer>> INDEXES = Key.withDefault(
            "srcToDesIndexPair",
            ValueType.mapOf(ValueType.whole(0, Integer.MAX_VALUE)),
            "{}",
            "The new position of each field, from 0, by its old name.");

    private static final Spec SPEC =
            new Spec("FeatureMapMapper", "map", "Renames and reorders fields.", """
            Fields that are not listed keep their names, and fill the free positions in their old order. The ID, the \
            position and the event time follow their fields. All renames happen at once, so two fields can swap names.""", List.of(NAMES, INDEXES));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        List<Text> listed = new ArrayList<>(settings.get(NAMES).keySet());
        listed.addAll(settings.get(INDEXES).keySet());
        FieldNames.columns(listed, input, context);

        int[] order = order(settings.get(INDEXES), input, context);
        return OperatorPlan.stateless(
                renamed(settings.get(NAMES), input, context).project(order),
                (batch, out) -> out.emit(batch.project(order)));
    }

    private static Schema renamed(Map<Text, Text> names, Schema input, PlanContext context) {
        List<String> taken = new ArrayList<>(input.visibleNames());
        names.keySet()
                .forEach(old ->
                        taken.remove(input.field(context.column(input, old)).name()));
        Schema output = input;
        for (Map.Entry<Text, Text> rename : names.entrySet()) {
            int column = context.column(input, rename.getKey());
            String name = FieldNames.unused(rename.getValue(), taken, "rename or delete that one too", context);
            taken.add(name);
            output = output.withField(column, input.field(column).renamed(name));
        }
        return output;
    }

    /** The old column of each new one. Hidden columns go last. */
    private static int[] order(Map<Text, Integer> indexes, Schema input, PlanContext context) {
        int visible = input.visibleColumns().length;
        TreeMap<Integer, Integer> placed = new TreeMap<>();
        indexes.forEach((name, index) -> {
            int column = context.column(input, name);
            if (index >= visible) {
                throw context.refuse(
                        name.span(),
                        "position " + index + " is past the last field",
                        "positions count from 0, and the last here is " + (visible - 1));
            }
            if (placed.containsValue(column)) {
                throw context.refuse(name.span(), "`" + name + "` is given two positions", "remove one");
            }
            Integer earlier = placed.put(index, column);
            if (earlier != null) {
                throw context.refuse(
                        name.span(),
                        "`" + input.field(earlier).name() + "` already has position " + index,
                        "give each field a position of its own");
            }
        });
        List<Integer> order = new ArrayList<>();
        Arrays.stream(input.visibleColumns()).forEach(order::add);
        order.removeAll(placed.values());
        placed.forEach(order::add);
        IntStream.range(0, input.size()).filter(i -> input.field(i).hidden()).forEach(order::add);
        return order.stream().mapToInt(Integer::intValue).toArray();
    }
}
