package io.tracklight.operators.fence;

import static io.tracklight.operators.fence.Scene.A;
import static io.tracklight.operators.fence.Scene.B;
import static io.tracklight.operators.fence.Scene.IN;
import static io.tracklight.operators.fence.Scene.OUT;
import static io.tracklight.operators.fence.Scene.POINTS;
import static io.tracklight.operators.fence.Scene.at;
import static io.tracklight.testkit.Batches.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.Schema;
import io.tracklight.testkit.OperatorHarness;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeoFilterTest {
    private final Path folder;

    GeoFilterTest(@TempDir Path folder) {
        this.folder = folder;
    }

    @Test
    void keepsEachRecordInAFenceOnce() {
        assertThat(new Scene(folder, A, B)
                        .filter()
                        .process(OUT, at(11), IN, at(12.5))
                        .rows())
                .containsExactly(at(11), IN);
    }

    @Test
    void aRecordWithNoUsablePositionIsRejectedAndNotTakenForOutside() {
        OperatorHarness filter = new Scene(folder, A).with("'mode':'outside'").filter();
        filter.process(OUT, IN, at(10), row("v1", null, null), at(181, 91));
        assertThat(filter.rows()).containsExactly(OUT);
        assertThat(filter.output().reasons()).containsExactly("no position", "longitude out of range");
    }

    @Test
    void needsAPositionButNoId() {
        Schema anonymous = POINTS.project(new int[] {1, 2});
        assertThat(new Scene(folder, A)
                        .input(anonymous)
                        .filter()
                        .process(row(10.5, 50.5))
                        .rows())
                .hasSize(1);
        assertThat(new Scene(folder, A)
                        .input(POINTS.project(new int[] {0, 1}))
                        .plan(new GeoFilter())
                        .error()
                        .message())
                .contains("needs a position");
    }
}
