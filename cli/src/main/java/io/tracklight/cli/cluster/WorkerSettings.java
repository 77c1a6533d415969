package io.tracklight.cli.cluster;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.jspecify.annotations.Nullable;

/** Mends those of Storm's defaults for a worker's JVM that would hurt. What a person has chosen stays. */
final class WorkerSettings {
    private static final long HEAP_MEGABYTES = 2048;

    /** Fences take several times their file's size while they are read and indexed. */
    private static final long HEAP_PER_FILE_BYTE = 10;

    private static final double STORMS_MEGABYTES_PER_EXECUTOR = 128;

    private WorkerSettings() {}

    /** The topology's config with the additions. */
    static Map<String, Object> added(Map<String, Object> topology, Map<String, Object> cluster, long packedBytes) {
        Map<String, Object> effective = new HashMap<>(cluster);
        effective.putAll(topology);
        Map<String, Object> config = new HashMap<>(topology);

        if (heapIsStormsGuess(effective)) {
            String heap = "-Xmx" + (HEAP_MEGABYTES + packedBytes * HEAP_PER_FILE_BYTE / 1_000_000) + "m ";
            // Of two sizes the JVM takes the later, so one in these options still wins.
            config.put(Config.TOPOLOGY_WORKER_CHILDOPTS, heap + words(effective.get(Config.TOPOLOGY_WORKER_CHILDOPTS)));
        }

        // In the plain C locale of many services, Java 17 cannot open a file whose name is not ASCII.
        Map<Object, Object> environment = new HashMap<>(Map.of("LC_ALL", "C.UTF-8"));
        if (effective.get(Config.TOPOLOGY_ENVIRONMENT) instanceof Map<?, ?> chosen) {
            environment.putAll(chosen);
        }
        config.put(Config.TOPOLOGY_ENVIRONMENT, environment);
        return config;
    }

    private static boolean heapIsStormsGuess(Map<String, Object> settings) {
        return words(settings.get(Config.WORKER_CHILDOPTS)).contains("%HEAP-MEM%")
                && settings.get(Config.TOPOLOGY_COMPONENT_RESOURCES_ONHEAP_MEMORY_MB) instanceof Number megabytes
                && megabytes.doubleValue() == STORMS_MEGABYTES_PER_EXECUTOR;
    }

    /** Storm takes JVM options as one text or as a list. */
    private static String words(@Nullable Object options) {
        return (options instanceof List<?> list ? list.stream() : Stream.ofNullable(options))
                .map(Objects::toString)
                .collect(Collectors.joining(" "));
    }
}
