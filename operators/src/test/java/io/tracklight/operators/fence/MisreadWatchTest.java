package io.tracklight.operators.fence;

import static io.tracklight.operators.fence.Scene.A;
import static io.tracklight.operators.fence.Scene.IN;
import static io.tracklight.operators.fence.Scene.OUT;
import static io.tracklight.operators.fence.Scene.POINTS;
import static io.tracklight.operators.fence.Scene.at;
import static io.tracklight.operators.fence.Scene.box;
import static io.tracklight.operators.fence.Scene.fence;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.node.Operator;
import io.tracklight.node.OperatorPlan;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.OperatorHarness;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MisreadWatchTest {
    private final Path folder;

    MisreadWatchTest(@TempDir Path folder) {
        this.folder = folder;
    }

    private static final List<?> SWAPPED = at(50.5, 10.5);

    @Test
    void swappedAxesAreNamedOnceWithinTheFirstRecords() {
        OperatorHarness filter = new Scene(folder, A).filter().processEach(SWAPPED, at(0, 0), at(51.2, 10.5));
        filter.process(SWAPPED, SWAPPED, SWAPPED, SWAPPED);
        assertThat(filter.task().warnings()).singleElement().asString().contains("swapped", "xFieldName");
    }

    @Test
    void webMercatorDeclaredAsDegreesIsNamed() {
        List<?> metres = at(1_168_854, 6_533_321);
        OperatorHarness tagger = new Scene(folder, A).tagger().process(metres, metres, metres);
        assertThat(tagger.task().warnings()).singleElement().asString().contains("Web Mercator", "3857");
        assertThat(tagger.output().rejected().get(0).detail()).contains("1168854", "epsg");
    }

    @Test
    void aSinglePositionIsJudgedOnlyWhenTheInputEnds() {
        OperatorPlan plan = new Scene(folder, A).planTagger().plan();
        RecordingTask task = new RecordingTask();
        Operator tagger = plan.factory().open(task);
        tagger.process(Batches.of(POINTS, SWAPPED), new RecordingOutput());
        assertThat(task.warnings()).isEmpty();
        tagger.finish(new RecordingOutput());
        assertThat(task.warnings()).hasSize(1);
    }

    @Test
    void objectsThatAreSimplyOutsideRaiseNoAlarm() {
        assertThat(warnings(A, OUT, OUT, OUT)).isEmpty();
        assertThat(warnings(A, at(-70, 40), at(100, 10), SWAPPED)).isEmpty();
        assertThat(warnings(A, SWAPPED, SWAPPED, SWAPPED, IN)).isEmpty();
        assertThat(warnings(box("origin", -1, 1, -1, 1), at(181, 91), at(181, 91), at(181, 91)))
                .isEmpty();
        assertThat(warnings(box("cairo", 31.2, 31.3, 30, 30.1), at(30.9, 30.3), at(30.9, 30.4), at(30.8, 30.5)))
                .isEmpty();
    }

    private List<String> warnings(String fence, List<?>... rows) {
        return new Scene(folder, fence).filter().process(rows).finish().task().warnings();
    }
}
