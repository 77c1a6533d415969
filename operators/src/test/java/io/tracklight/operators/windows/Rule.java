package io.tracklight.operators.windows;

import static io.tracklight.testkit.Batches.row;

import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.testkit.OperatorHarness;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A model of one node behind a receiver of `id,kind,seconds,value,whole` lines, run on given input. */
final class Rule {
    static final Schema READINGS = Schema.of(
                    new Field("id", FieldType.TEXT),
                    new Field("kind", FieldType.INT32),
                    new Field("time", FieldType.DATETIME),
                    new Field("value", FieldType.DOUBLE),
                    new Field("whole", FieldType.INT64))
            .withRole(Role.ID, 0)
            .withRole(Role.TIME, 2);

    private Rule() {}

    static Planned<OperatorPlan> plan(OperatorType type, String keys, Schema input) {
        return Planning.here().operator(type, "{" + keys.replace('\'', '"') + "}", input);
    }

    static OperatorHarness run(OperatorType type, String keys) {
        return new OperatorHarness(plan(type, keys, READINGS).plan(), READINGS);
    }

    static Instant at(long seconds) {
        return Instant.ofEpochSecond(seconds);
    }

    static List<@Nullable Object> reading(@Nullable String id, long seconds, @Nullable Number value) {
        return row(id, 0, at(seconds), value, 0);
    }

    static List<@Nullable Object> column(OperatorHarness harness, int column) {
        List<@Nullable Object> values = new ArrayList<>();
        harness.rows().forEach(row -> values.add(row.get(column)));
        return values;
    }
}
