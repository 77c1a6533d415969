package io.tracklight.operators.fields;

import static io.tracklight.testkit.Batches.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.testkit.OperatorHarness;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FieldNodesTest {
    private static final Schema BUSES = Schema.of(
                    new Field("id", FieldType.TEXT),
                    new Field("x", FieldType.DOUBLE),
                    new Field("y", FieldType.DOUBLE),
                    new Field("seats", FieldType.INT16))
            .withRole(Role.ID, 0)
            .withRole(Role.X, 1)
            .withRole(Role.Y, 2);
    private static final Schema HIDDEN_X = BUSES.withField(1, BUSES.field(1).hide());

    private static Planned<OperatorPlan> plan(OperatorType type, String json, Schema input) {
        return Planning.here().operator(type, json.replace('\'', '"'), input);
    }

    private static OperatorHarness run(OperatorPlan plan, Schema input) {
        return new OperatorHarness(plan, input).process(row("1", 1.0, 2.0, 40), row("b", 3.0, 4.0, 20_000));
    }

    @Test
    void filterKeepsWhatHoldsAndRejectsWhatCannotBeComputed() {
        OperatorHarness harness = run(
                        plan(new FeatureFilter(), "{'filter': '!(toInt([id]) = 5)'}", BUSES)
                                .plan(),
                        BUSES)
                .process(row("5", 0.0, 0.0, 1));
        assertThat(harness.rows()).containsExactly(row("1", 1.0, 2.0, 40));
        assertThat(harness.output().rejected()).singleElement().satisfies(rejected -> {
            assertThat(rejected.place()).isEqualTo("test line 2");
            assertThat(rejected.detail()).isEqualTo("b");
        });
    }

    @Test
    void filterNeedsACondition() {
        assertThat(plan(new FeatureFilter(), "{'filter': '[x] + 1'}", BUSES).errors())
                .containsExactly("expected a condition, but `[x] + 1` is DOUBLE");
    }

    @Test
    void insertCountsVisibleFieldsOnly() {
        String json = "{'fieldName': 'x', 'nType': 'TEXT', 'expression': '[y] * 2', 'insertIndex': 2}";
        OperatorPlan plan = plan(new FeatureInsertMapper(), json, HIDDEN_X).plan();
        assertThat(plan.output().visibleNames()).containsExactly("id", "y", "x", "seats");
        assertThat(plan.output().roles()).isEqualTo(BUSES.roles());
        assertThat(run(plan, HIDDEN_X).rows()).containsExactly(row("1", 2.0, "4", 40), row("b", 4.0, "8", 20_000));
    }

    @Test
    void insertRefusesANameInUse() {
        assertThat(plan(new FeatureInsertMapper(), "{'fieldName': 'y', 'expression': '1'}", BUSES)
                        .errors())
                .containsExactly("there is already a field `y`");
    }

    @Test
    void calculateRejectsAValueThatDoesNotFit() {
        String json = "{'fieldName': 'seats', 'expression': '[seats] * 2'}";
        OperatorHarness harness =
                run(plan(new FeatureCalculateMapper(), json, BUSES).plan(), BUSES);
        assertThat(harness.rows()).containsExactly(row("1", 1.0, 2.0, 80));
        assertThat(harness.output().reasons()).containsExactly("a value does not fit INT16");
    }

    @Test
    void calculateAddsAMissingFieldWithAWarning() {
        Planned<OperatorPlan> planned =
                plan(new FeatureCalculateMapper(), "{'fieldName': 'z', 'expression': '7'}", BUSES);
        assertThat(planned.warnings()).containsExactly("there is no field `z`, so it is added");
        assertThat(run(planned.plan(), BUSES).rows()).contains(row("b", 3.0, 4.0, 20_000, 7));
    }

    @Test
    void aFieldsWordsSurviveARenameButNotACalculation() {
        Schema limited = BUSES.withField(0, BUSES.field(0).limitedTo(Set.of("a"), "hint"));
        OperatorPlan renamed = plan(new FeatureMapMapper(), "{'srcToDesNamePair': {'id': 'bus'}}", limited)
                .plan();
        OperatorPlan calculated = plan(
                        new FeatureCalculateMapper(), "{'fieldName': 'id', 'expression': 'upper([id])'}", limited)
                .plan();
        assertThat(renamed.output().field(0).vocabulary()).isNotNull();
        assertThat(calculated.output().field(0).vocabulary()).isNull();
    }

    @Test
    void thePointOutlivesItsFields() {
        OperatorPlan plan = plan(new FeatureDeleteMapper(), "{'deleteFieldNames': ['X', 'y', 'seats']}", BUSES)
                .plan();
        assertThat(plan.output().hasPosition()).isTrue();
        assertThat(plan.output().size()).isEqualTo(3);
        assertThat(run(plan, BUSES).rows()).containsExactly(row("1"), row("b"));
    }

    @Test
    void deleteReportsEveryUnknownName() {
        assertThat(plan(new FeatureDeleteMapper(), "{'deleteFieldNames': ['a', 'x', 'b']}", BUSES)
                        .errors())
                .containsExactly("unknown field `a`", "unknown field `b`");
    }

    @Test
    void mapSwapsNamesAndMovesRolesWithTheirColumns() {
        String json = "{'srcToDesNamePair': {'x': 'y', 'y': 'x'}, 'srcToDesIndexPair': {'id': 2, 'seats': 0}}";
        OperatorPlan plan = plan(new FeatureMapMapper(), json, BUSES).plan();
        assertThat(plan.output().visibleNames()).containsExactly("seats", "y", "id", "x");
        assertThat(plan.output().column(Role.Y)).isEqualTo(3);
        assertThat(run(plan, BUSES).rows()).contains(row(40, 1.0, "1", 2.0));
    }

    @Test
    void mapRefusesClashes() {
        assertThat(plan(new FeatureMapMapper(), "{'srcToDesNamePair': {'x': 'y'}}", BUSES)
                        .errors())
                .containsExactly("there is already a field `y`");
        assertThat(plan(new FeatureMapMapper(), "{'srcToDesIndexPair': {'x': 0, 'y': 0}}", BUSES)
                        .errors())
                .containsExactly("`x` already has position 0");
        assertThat(plan(new FeatureMapMapper(), "{'srcToDesIndexPair': {'y': 3}}", HIDDEN_X)
                        .errors())
                .containsExactly("position 3 is past the last field");
    }
}
