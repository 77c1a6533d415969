package io.tracklight.it.cluster;

import static io.tracklight.it.cluster.StormCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.it.Tracklight;
import io.tracklight.it.faults.FenceVersions;
import io.tracklight.testkit.storm.StormDaemons;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("cluster")
class ClusterFencesIT {
    private static final String NAME = "versions";

    @RegisterExtension
    @Order(1)
    final Tracklight tracklight = new Tracklight();

    @RegisterExtension
    @Order(2)
    final StormCluster cluster = new StormCluster();

    @Test
    void bothWorkersChangeFencesAtOneRecordAlsoAfterOneIsKilled() throws Exception {
        FenceVersions fences = new FenceVersions(tracklight, 2);
        fences.publish();
        tracklight
                .environment()
                .putAll(Map.of("STATE", tracklight.folder().resolve("state").toString(), "TASKS", "2"));
        tracklight
                .run("submit", FenceVersions.MODEL, "--nimbus", StormDaemons.NIMBUS)
                .exitsWith(0);
        eventually().until(fences::isInForce);
        fences.publish();
        eventually().until(fences::isInForce);
        assertThat(cluster.slotsOf(NAME, "Fence")).containsExactlyInAnyOrderElementsOf(StormDaemons.SLOTS);

        ProcessHandle worker =
                cluster.workerIn(cluster.slotsOf(NAME, "Fence-fences").get(0));
        worker.destroyForcibly();
        worker.onExit().get();
        fences.publish();
        eventually().until(fences::isInForce);

        cluster.nimbus().deactivate(NAME);
        eventually().ignoreExceptions().untilAsserted(fences::assertOneHistory);
    }
}
