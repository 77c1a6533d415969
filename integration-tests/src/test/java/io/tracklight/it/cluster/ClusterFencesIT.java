package io.tracklight.it.cluster;

import static io.tracklight.it.cluster.StormCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.it.faults.FenceVersions;
import io.tracklight.testkit.storm.StormDaemons;
import org.junit.jupiter.api.Test;

class ClusterFencesIT extends OnCluster {
    private static final String NAME = "versions";

    @Test
    void bothWorkersChangeFencesAtOneRecordAlsoAfterOneIsKilled() throws Exception {
        FenceVersions fences = new FenceVersions(tracklight, 2);
        fences.publish();

        submit(FenceVersions.MODEL, "--set", "TASKS=2").exitsWith(0);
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
