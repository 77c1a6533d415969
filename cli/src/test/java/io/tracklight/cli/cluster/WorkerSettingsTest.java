package io.tracklight.cli.cluster;

import static org.apache.storm.Config.TOPOLOGY_COMPONENT_RESOURCES_ONHEAP_MEMORY_MB;
import static org.apache.storm.Config.TOPOLOGY_ENVIRONMENT;
import static org.apache.storm.Config.TOPOLOGY_WORKER_CHILDOPTS;
import static org.apache.storm.Config.WORKER_CHILDOPTS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WorkerSettingsTest {
    private static final Map<String, Object> STORMS_DEFAULTS =
            Map.of(WORKER_CHILDOPTS, "-Xmx%HEAP-MEM%m", TOPOLOGY_COMPONENT_RESOURCES_ONHEAP_MEMORY_MB, 128.0);

    private static Map<String, Object> given(String key, Object value) {
        return WorkerSettings.added(Map.of(key, value), STORMS_DEFAULTS, 100_000_000);
    }

    @Test
    void theHeapGrowsWithThePackedFilesAndComesBeforeTheModelsOptions() {
        assertThat(given(TOPOLOGY_WORKER_CHILDOPTS, List.of("-Xmx8g", "-Dx=1")))
                .containsEntry(TOPOLOGY_WORKER_CHILDOPTS, "-Xmx3048m -Xmx8g -Dx=1");
    }

    @Test
    void aHeapThatSomebodyHasChosenStays() {
        assertThat(given(WORKER_CHILDOPTS, "-Xmx1g")).doesNotContainKey(TOPOLOGY_WORKER_CHILDOPTS);
        assertThat(given(TOPOLOGY_COMPONENT_RESOURCES_ONHEAP_MEMORY_MB, 512))
                .doesNotContainKey(TOPOLOGY_WORKER_CHILDOPTS);
    }

    @Test
    void theModelsEnvironmentStays() {
        assertThat(given(TOPOLOGY_ENVIRONMENT, Map.of("TZ", "UTC")))
                .containsEntry(TOPOLOGY_ENVIRONMENT, Map.of("TZ", "UTC", "LC_ALL", "C.UTF-8"));
    }
}
