package io.tracklight.compiler.report;

import static io.tracklight.compiler.Models.console;
import static io.tracklight.compiler.Models.file;
import static io.tracklight.compiler.Models.filter;
import static io.tracklight.compiler.Models.geofence;
import static io.tracklight.compiler.Models.listener;
import static io.tracklight.compiler.Models.model;
import static io.tracklight.compiler.Models.plan;
import static io.tracklight.compiler.Models.with;
import static io.tracklight.compiler.Models.writer;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.compiler.InModelFolder;
import io.tracklight.compiler.Models;
import io.tracklight.plan.Plan;
import java.util.List;
import org.junit.jupiter.api.Test;

class GuaranteeTest extends InModelFolder {
    private Guarantee of(String... nodes) {
        return Guarantee.of(plan(compile(model(nodes))));
    }

    @Test
    void oneKeyedPathIntoAFileIsExactAtAnyParallelism() {
        assertThat(of(
                        file("in"),
                        with("'parallelism': 4", filter("f", "[x] > 0", "in")),
                        geofence("fence", "f"),
                        writer("out", "out.txt", "fence")))
                .isEqualTo(new Guarantee(Guarantee.Level.EXACT, List.of()));
    }

    @Test
    void aMergeWeakensItOnlyBeforeState() {
        Guarantee before = of(
                file("a"),
                file("b"),
                filter("f", "[x] > 0", "a", "b"),
                geofence("fence", "f"),
                writer("out", "out.txt", "fence"));

        assertThat(before.level()).isEqualTo(Guarantee.Level.NO_INPUT_LOST);
        assertThat(before.render()).contains("`fence` keeps state, and paths merge at `f` in arrival order");
        assertThat(of(file("a"), file("b"), writer("out", "out.txt", "a", "b")).level())
                .isEqualTo(Guarantee.Level.EXACT);
    }

    @Test
    void intakeTimeWeakensItOnlyWhereTheSourceIsReadAgain() {
        String speed = Models.node("speed", "SpeedMapper", "", "in");
        String out = writer("out", "out.txt", "speed");

        Guarantee overFile = of(file("in"), speed, out);

        assertThat(overFile.level()).isEqualTo(Guarantee.Level.NO_INPUT_LOST);
        assertThat(overFile.render()).contains("`speed` goes by the time that records are taken in", "`timeFieldName`");
        assertThat(of(listener("in"), speed, out).level()).isEqualTo(Guarantee.Level.EXACT);
        assertThat(of(timed("in"), speed, out).level()).isEqualTo(Guarantee.Level.EXACT);
    }

    @Test
    void sortingByTimeMendsAMergeOfSourcesButNotOfOneRecordsCopies() {
        String out = writer("out", "out.txt", "fence");

        assertThat(of(timed("a"), timed("b"), geofence("fence", "a", "b"), out).level())
                .isEqualTo(Guarantee.Level.EXACT);
        assertThat(of(timed("a"), filter("f", "[x] > 0", "a"), geofence("fence", "a", "f"), out)
                        .level())
                .isEqualTo(Guarantee.Level.NO_INPUT_LOST);
    }

    private static String timed(String name) {
        return file(name)
                .replace(
                        "'fieldInfos': [",
                        "'timeFieldName': 't', 'allowedLateness': '5s',"
                                + " 'fieldInfos': [{'name': 't', 'source': '3', 'nType': 'DATETIME'}, ");
    }

    @Test
    void namesWhereRecordsCanBeLost() {
        Guarantee guarantee =
                of(listener("in"), console("screen", "in"), with("'whenDown': 'skip'", writer("out", "out.txt", "in")));

        assertThat(guarantee.level()).isEqualTo(Guarantee.Level.MAY_LOSE);
        assertThat(guarantee.limits()).extracting(Guarantee.Limit::node).containsExactly("in", "screen", "out");
    }

    @Test
    void aRunWithoutStateSaysSo() {
        Plan plan = plan(compile(
                model(file("in"), writer("out", "out.txt", "in")), options().withOnce(true)));

        assertThat(Guarantee.of(plan).level()).isEqualTo(Guarantee.Level.NO_STATE);
    }
}
