package io.tracklight.operators.fields;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.LongColumn;
import io.tracklight.expression.Expression;
import io.tracklight.node.Operator;
import io.tracklight.node.Rejects;
import java.util.BitSet;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** An expression's values for one batch. Making it sends the rows that cannot be computed to the dead letters. */
final class Evaluation {
    private final BitSet failed = new BitSet(0);
    private final Column values;

    Evaluation(Expression expression, Batch batch, Rejects rejects) {
        values = expression.evaluate(batch, (row, reason, detail) -> {
            failed.set(row);
            rejects.reject(batch, row, reason, detail);
        });
    }

    /** An operator that puts the expression's values into each batch. */
    static Operator mapper(Expression expression, BiFunction<Batch, Column, Batch> place) {
        return (batch, out) -> {
            Evaluation evaluation = new Evaluation(expression, batch, out);
            out.emit(evaluation.withoutFailures(place.apply(batch, evaluation.values)));
        };
    }

    /** The rows of the batch for which a condition holds. */
    Batch whereTrue(Batch batch) {
        LongColumn truths = (LongColumn) values;
        int[] rows = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            // Adding the 0 or 1 spares a branch that the data would make unpredictable.
            rows[count] = row;
            count += truths.isNull(row) || failed.get(row) ? 0 : (int) truths.values()[row];
        }
        return batch.select(rows, count);
    }

    private Batch withoutFailures(Batch batch) {
        if (failed.isEmpty()) {
            return batch;
        }
        int[] rows =
                IntStream.range(0, batch.size()).filter(row -> !failed.get(row)).toArray();
        return batch.select(rows, rows.length);
    }
}
