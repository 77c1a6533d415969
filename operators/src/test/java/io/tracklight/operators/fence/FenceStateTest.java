package io.tracklight.operators.fence;

import static io.tracklight.operators.fence.Scene.A;
import static io.tracklight.operators.fence.Scene.B;
import static io.tracklight.operators.fence.Scene.IN;
import static io.tracklight.operators.fence.Scene.POINTS;
import static io.tracklight.operators.fence.Scene.at;
import static io.tracklight.operators.fence.Scene.box;
import static io.tracklight.operators.fence.Scene.events;
import static io.tracklight.testkit.Batches.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Operator;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.Stateful;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.OperatorHarness;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.SavedState;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FenceStateTest {
    private final Path folder;

    FenceStateTest(@TempDir Path folder) {
        this.folder = folder;
    }

    private static final String C = box("C", 12, 13, 50, 51);

    @Test
    void stateFollowsFenceIdsThroughAddingWideningAndRemoving() {
        OperatorHarness tagger = new Scene(folder, C).tagger().process(IN);
        tagger.restartAs(plan(C, A)).process(IN);
        tagger.restartAs(plan(box("0", 0, 1, 0, 1), box("A", 9, 12, 49, 52))).process(IN);
        tagger.restartAs(plan(C)).process(IN, IN);
        assertThat(events(tagger)).containsExactly("OUTSIDE", "ENTER A", "INSIDE A", "EXIT A", "OUTSIDE");
    }

    @Test
    void theExitFromAFenceThatIsGoneWaitsThroughRestartsAndKeepsItsName() {
        OperatorHarness tagger = new Scene(folder, A).tagger().process(IN);
        tagger.restartAs(plan(B))
                .process(row("v2", 9.5, 50.5))
                .restartAs(plan(C))
                .process(IN);
        assertThat(tagger.rows()).last().isEqualTo(row("v1", 10.5, 50.5, false, "EXIT", "A", "Zone A"));
    }

    @Test
    void reorderingFencesWithRecordNumbersIsRefusedWithTheCure() {
        assertThatThrownBy(() -> numbered(A, B, C).restartAs(numberedPlan(B, A, C)))
                .isInstanceOf(NodeFailure.class)
                .hasMessageContainingAll("record numbers", "`1`", "Zone B", "old order", "--fresh", "fenceID");
    }

    @Test
    void soIsAnyOtherEditThatGivesANumberToAnotherFence() {
        String twinOfA = box("A", 20, 21, 50, 51);
        assertThatThrownBy(() -> numbered(A, B, C).restartAs(numberedPlan(A, C)))
                .isInstanceOf(NodeFailure.class);
        assertThatThrownBy(() -> numbered(A, B).restartAs(numberedPlan(C, A, B)))
                .isInstanceOf(NodeFailure.class);
        assertThatThrownBy(() -> numbered(A, B).restartAs(numberedPlan(A, C))).isInstanceOf(NodeFailure.class);
        assertThatThrownBy(() -> numbered(A, twinOfA).restartAs(numberedPlan(twinOfA, A)))
                .isInstanceOf(NodeFailure.class);
        assertThatThrownBy(() -> numbered(A, B).restartAs(plan(A, B))).isInstanceOf(NodeFailure.class);
    }

    @Test
    void recordNumbersSurviveEditsInPlaceAndAtTheEnd() {
        OperatorHarness tagger = numbered(A, B);
        tagger.restartAs(numberedPlan(A, B, C, A)).process(at(10.5));
        tagger.restartAs(numberedPlan(box("A", 9, 11, 50, 51), B)).process(IN);
        tagger.restartAs(numberedPlan(box("renamed", 9, 11, 50, 51))).process(IN);
        assertThat(events(tagger)).containsExactly("ENTER 1", "INSIDE 1", "ENTER 4", "EXIT 4", "INSIDE 1", "INSIDE 1");
    }

    @Test
    void stateSurvivesTurningEventTimeOn() {
        Schema untimed = POINTS.append(List.of(new Field("time", FieldType.DATETIME)));
        OperatorHarness tagger = new Scene(folder, A).input(untimed).tagger();
        tagger.process(row("v1", 10.5, 50.5, Instant.EPOCH))
                .restartAs(new Scene(folder, A).input(Scene.TIMED).planTagger().plan())
                .process(row("v1", 10.5, 50.5, Instant.EPOCH.minusSeconds(1)));
        assertThat(events(tagger)).containsExactly("ENTER A", "INSIDE A");
    }

    @Test
    void theStateOfSeveralTasksMergesIntoOne() {
        SavedState first =
                new Scene(folder, A, B).tagger().process(row("v1", 11, 50.5)).state();
        SavedState second =
                new Scene(folder, A, B).tagger().process(row("v2", 10.5, 50.5)).state();
        OperatorPlan plan = plan(B);
        Operator merged = plan.factory().open(new RecordingTask());
        first.restoreInto((Stateful) merged);
        second.restoreInto((Stateful) merged);
        RecordingOutput out = new RecordingOutput();
        merged.process(Batches.of(POINTS, row("v2", 11.5, 50.5), row("v1", 11.5, 50.5)), out);
        assertThat(out.rows(plan.output()))
                .extracting(row -> row.get(4) + " " + row.get(5))
                .containsExactly("EXIT A", "ENTER B", "EXIT A", "INSIDE B");
    }

    @Test
    void storedStateSaysWhichFencesEachObjectIsIn() {
        Scene scene = new Scene(folder, A, B).input(Scene.TIMED);
        OperatorHarness tagger = scene.tagger();
        tagger.process(row("v1", 11, 50.5, Instant.parse("2027-01-01T10:00:00Z")), row("v2", 0, 0, null));
        assertThat(tagger.state()
                        .describe(
                                Objects.requireNonNull(scene.planTagger().plan().state())))
                .containsExactly("in A (Zone A), B (Zone B) at 2027-01-01T10:00:00Z", "in no fence");
    }

    @Test
    void stateOfAnotherVersionIsRefused() {
        Stateful task = (Stateful) plan(A).factory().open(new RecordingTask());
        assertThatThrownBy(() -> new SavedState(new byte[] {9, 0, 0, 0}, List.of()).restoreInto(task))
                .isInstanceOf(NodeFailure.class)
                .hasMessageContaining("version 9");
    }

    private OperatorPlan plan(String... fences) {
        return new Scene(folder, fences).planTagger().plan();
    }

    private OperatorPlan numberedPlan(String... fences) {
        return new Scene(folder, fences).byRecordNumber().planTagger().plan();
    }

    private OperatorHarness numbered(String... fences) {
        return new Scene(folder, fences).byRecordNumber().tagger().process(IN);
    }
}
