package io.tracklight.operators.windows;

import io.tracklight.data.Batch;
import io.tracklight.data.Field;
import io.tracklight.data.Keys;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.data.TextColumn;
import io.tracklight.keyed.KeyTable;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.Operator;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Routing;
import io.tracklight.node.StateSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The fields by which a node keeps records apart. With none, all records have one key. */
final class GroupKey {
    static final Key<List<Text>> FIELDS = Key.optional(
            "keyFieldNames",
            ValueType.listOf(ValueType.NAME),
            "The fields whose values keep records apart; `[]` takes all records together. By default the feature ID, if"
                    + " there is one. Null is a value like any other, and in a key of one field equals empty text.");

    private final Schema input;
    private final int[] columns;
    /** With no fields, the column that the routing adds. */
    private final int[] routed;

    GroupKey(Settings settings, Schema input, PlanContext context) {
        this.input = input;
        columns = settings.find(FIELDS)
                .map(names -> names.stream()
                        .mapToInt(name -> context.column(input, name))
                        .distinct()
                        .toArray())
                .orElse(input.hasId() ? new int[] {input.column(Role.ID)} : new int[0]);
        routed = columns.length == 0 ? new int[] {input.size()} : columns;
    }

    List<Field> fields() {
        return Arrays.stream(columns).mapToObj(input::field).toList();
    }

    /** The plan of a node that keeps its state by this key. */
    OperatorPlan plan(Schema output, StateSpec.Describer describer, Operator.Factory factory) {
        String words = fields().stream().map(Field::name).collect(Collectors.joining(", "));
        return new OperatorPlan(
                output, routing(), new StateSpec(words.isEmpty() ? "the whole stream" : words, describer), factory);
    }

    private Routing routing() {
        if (columns.length == 0) {
            return new Routing(List.of(input.size()), GroupKey::withEmptyKey, Set.of());
        } else if (columns.length == 1 && columns[0] == input.column(Role.ID)) {
            return Routing.BY_ID;
        }
        return Routing.by(Arrays.stream(columns).boxed().toList());
    }

    private static Batch withEmptyKey(Batch batch) {
        return batch.append(new TextColumn(new byte[0], new long[batch.size()], batch.size()));
    }

    TextColumn of(Batch batch) {
        return Keys.of(batch, routed);
    }

    /** The records without what the routing has added. */
    Batch asSent(Batch batch) {
        return columns.length > 0
                ? batch
                : batch.project(IntStream.range(0, input.size()).toArray());
    }

    /** The row's slot, given what {@link KeyTable#find} found for it. */
    static int slot(KeyTable table, TextColumn keys, int row, int found) {
        return found != KeyTable.ABSENT
                ? found
                : table.add(keys.bytes(), Math.max(0, keys.start(row)), Math.max(0, keys.length(row)));
    }
}
