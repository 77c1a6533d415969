package io.tracklight.operators.fence;

import static io.tracklight.operators.fence.Scene.IN;
import static io.tracklight.operators.fence.Scene.POINTS;
import static io.tracklight.operators.fence.Scene.at;
import static io.tracklight.operators.fence.Scene.events;
import static io.tracklight.operators.fence.Scene.shown;
import static io.tracklight.testkit.Batches.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.OperatorHarness;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fences that an input adds, edits and removes. */
class LiveFencesTest {
    private static final Schema EDITS = Schema.of(
                    new Field("code", FieldType.TEXT),
                    new Field("action", FieldType.TEXT),
                    new Field("shape", FieldType.TEXT))
            .withRole(Role.ID, 0);
    private static final String INPUT =
            "'fenceInput':{'node':'Edits','geometryFieldName':'shape','removeWhen':'[action] == remove'}";
    private static final String BOX = "POLYGON ((10 50, 11 50, 11 51, 10 51, 10 50))";
    private static final String WIDER = BOX.replace("11", "12");

    private final Path folder;

    LiveFencesTest(@TempDir Path folder) {
        this.folder = folder;
    }

    private OperatorPlan plan(OperatorType type, String keys) {
        return Scene.planKeys(type, folder, INPUT + keys, POINTS, EDITS).plan();
    }

    private static OperatorHarness edit(OperatorHarness node, String code, @Nullable String shape) {
        return node.broadcast("Edits", Batches.of(EDITS, row(code, shape == null ? "remove" : "put", shape)));
    }

    @Test
    void anObjectThatNeverMovesIsToldThatTheFenceChanged() {
        OperatorPlan plan = plan(new GeoTaggerMapper(), ",'reasonFieldName':'why'");
        OperatorHarness tagger = new OperatorHarness(plan, POINTS).process(IN);

        edit(tagger, "A", BOX).applyChange().process(IN);
        edit(tagger, "A", WIDER).applyChange().process(IN);
        edit(tagger, "A", null).applyChange().process(IN);

        assertThat(shown(plan, tagger, "geoStatus", "geoFenceId", "why"))
                .containsExactly(
                        "OUTSIDE in no fence",
                        "ENTER A inside a fence that was added or changed",
                        "INSIDE A still inside the fence",
                        "EXIT A the fence was removed");
    }

    @Test
    void aChangeToAnotherFenceIsNoReasonAndNoEvent() {
        OperatorPlan plan = plan(new GeoTaggerMapper(), ",'reasonFieldName':'why'");
        OperatorHarness tagger =
                edit(new OperatorHarness(plan, POINTS), "B", BOX).applyChange().process(IN);

        edit(tagger, "A", "POLYGON ((0 0, 1 0, 1 1, 0 0))").applyChange().process(IN);
        edit(tagger, "A", null).applyChange().process(at(11.5));
        edit(tagger, "B", WIDER).applyChange().process(at(11.5));
        edit(tagger, "B", BOX).applyChange().process(at(11.5));

        assertThat(shown(plan, tagger, "geoStatus", "why"))
                .containsExactly(
                        "ENTER first seen inside the fence",
                        "INSIDE still inside the fence",
                        "EXIT moved out of the fence",
                        "ENTER inside a fence that was added or changed",
                        "EXIT outside a fence that was changed");
    }

    @Test
    void anEditWaitsForItsCheckpointThroughRestarts() {
        OperatorHarness tagger = new OperatorHarness(plan(new GeoTaggerMapper(), ""), POINTS);

        edit(tagger, "A", BOX).process(IN).applyChange().process(IN);

        assertThat(events(tagger)).containsExactly("OUTSIDE", "ENTER A");
    }

    @Test
    void aFenceThatIsBackBeforeTheObjectReportsWasNeverLeft() {
        OperatorHarness tagger = new OperatorHarness(plan(new GeoTaggerMapper(), ""), POINTS);

        edit(tagger, "A", BOX).applyChange().process(IN);
        edit(tagger, "A", null).applyChange();
        edit(tagger, "A", BOX).applyChange().process(IN);

        assertThat(events(tagger)).containsExactly("ENTER A", "INSIDE A");
    }

    @Test
    void aBrokenEditIsADeadLetterAndLeavesItsFence() {
        OperatorHarness tagger = new OperatorHarness(plan(new GeoTaggerMapper(), ""), POINTS);

        edit(tagger, "A", BOX).applyChange();
        for (String broken :
                List.of("POLYGON ((10 50, 11", "", "POINT (10 50)", "POLYGON ((0 0, 1 1, 0 0, 0 0))", "{")) {
            edit(tagger, "A", broken).applyChange();
        }

        assertThat(events(tagger.process(IN))).containsExactly("ENTER A");
        assertThat(tagger.output().reasons()).hasSize(5).containsOnly("not a fence");
    }

    @Test
    void anEditRemovesAWrittenFenceFromAFilter() {
        OperatorHarness filter =
                new OperatorHarness(plan(new GeoFilter(), ",'fences':[{'id':'A','geometry':'" + BOX + "'}]"), POINTS);

        edit(filter.process(IN), "A", null).applyChange().process(IN);
        edit(filter, "B", "POLYGON ((0 0, 1 0, 1 1, 0 0))").applyChange().process(IN);

        assertThat(filter.rows()).hasSize(1);
    }
}
