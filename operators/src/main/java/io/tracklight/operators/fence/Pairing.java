package io.tracklight.operators.fence;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.LongColumn;
import io.tracklight.data.Schema;
import io.tracklight.expression.Expression;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** The condition that says which fences apply to a record. Safe for any thread. */
record Pairing(Expression condition, int attributes) {
    static final Key<Text> KEY = Key.optional(
            "fenceCondition",
            ValueType.EXPRESSION,
            "A fence applies to a record only where this is true, such as `[customer] == [fence.customer]`. It can use"
                    + " `[fence.id]`, `[fence.name]` and each of `fenceAttributes`.");

    static Optional<Pairing> plan(Settings settings, Schema input, FenceAttributes attributes, PlanContext context) {
        List<Field> fields = new ArrayList<>();
        attributes.all().forEach(attribute -> fields.add(new Field("fence." + attribute.name(), attribute.type())));
        fields.add(new Field("fence.id", FieldType.TEXT));
        fields.add(new Field("fence.name", FieldType.TEXT));
        return settings.find(KEY)
                .map(text -> new Pairing(
                        Expression.compile(text, input.append(fields), FieldType.BOOLEAN, context),
                        attributes.all().size()));
    }

    /**
     * Judges pairs of a row and a fence in force, and returns the places of those for which the condition is not true.
     *
     * @param failures hears of the pairs for which it cannot be computed, by their rows
     */
    BitSet misses(
            Batch batch, int[] rows, int[] fences, int count, FenceCatalog catalog, Expression.Failures failures) {
        List<Column> columns = new ArrayList<>();
        for (int attribute = 0; attribute < attributes; attribute++) {
            columns.add(catalog.attribute(attribute).select(fences, count));
        }
        columns.add(catalog.ids().select(fences, count));
        columns.add(catalog.names().select(fences, count));
        Batch pairs = batch.select(rows, count).append(columns.toArray(Column[]::new));
        BitSet misses = new BitSet(count);
        LongColumn truths = (LongColumn) condition.evaluate(pairs, (pair, reason, detail) -> {
            misses.set(pair);
            failures.fail(rows[pair], reason, detail);
        });
        for (int pair = 0; pair < count; pair++) {
            if (truths.isNull(pair) || truths.values()[pair] == 0) {
                misses.set(pair);
            }
        }
        return misses;
    }
}
