package io.tracklight.compiler.plan;

import static io.tracklight.compiler.Models.console;
import static io.tracklight.compiler.Models.error;
import static io.tracklight.compiler.Models.file;
import static io.tracklight.compiler.Models.filter;
import static io.tracklight.compiler.Models.geofence;
import static io.tracklight.compiler.Models.model;
import static io.tracklight.compiler.Models.plan;
import static io.tracklight.compiler.Models.with;
import static io.tracklight.compiler.Models.writer;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.compiler.InModelFolder;
import io.tracklight.compiler.report.Guarantee;
import io.tracklight.plan.Plan;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SideInputsTest extends InModelFolder {
    private static final String EDITS =
            file("edits").replace("'name': 'id'", "'name': 'code'").replace("Name': 'id'", "Name': 'code'");

    private static String edited(String... inputs) {
        return with("'radius': 5, 'fenceInput': {'node': 'edits'}", geofence("fence", inputs));
    }

    @Test
    void aBroadcastInputMergesWithNothingAndWeakensNoPromise() {
        Plan plan = plan(compile(model(EDITS, file("in"), edited("edits", "in"), writer("out", "out.json", "fence"))));

        assertThat(plan.node("fence").recordInputs()).containsExactly("in");
        assertThat(plan.steeringReceivers()).containsExactly("edits");
        assertThat(Guarantee.of(plan).level()).isEqualTo(Guarantee.Level.EXACT);
    }

    @Test
    void itMustFeedTheNodeBesideItsRecordsFromOneTask() {
        assertThat(error(compile(model(file("in"), edited("in"), console("out", "fence"))))
                        .message())
                .isEqualTo("no node called `edits` feeds `fence`");
        assertThat(error(compile(model(EDITS, edited("edits"), console("out", "fence"))))
                        .message())
                .isEqualTo("`fence` has no input but `edits`, which steers it");
        String several = with("'parallelism': 2", filter("edits", "true", "in"));
        assertThat(error(compile(model(file("in"), several, edited("edits", "in"), console("out", "fence"))))
                        .message())
                .startsWith("`edits` has several tasks");
    }

    @Test
    void aUrlGetsAReceiverOfItsOwnUnlessAFileTakesItsPlace() {
        String model = model(
                file("in"),
                geofence("fence", "in").replace("zones.geojson", "http://127.0.0.1:1/zones.geojson"),
                console("out", "fence"));

        assertThat(plan(compile(model)).node("fence").inputs()).containsExactly("in", "fence-fences");
        assertThat(plan(compile(model, options().withMapPaths(Map.of("http://127.0.0.1:1", folder.toString()))))
                        .hasBroadcasts())
                .isFalse();
    }
}
