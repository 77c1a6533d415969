package io.tracklight.it.cluster;

import static org.awaitility.Awaitility.await;

import io.tracklight.it.Tracklight;
import io.tracklight.testkit.Prerequisite;
import io.tracklight.testkit.storm.StormDaemons;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Starts the {@link StormDaemons} for the first test that needs them, and has each test leave them with no topology.
 * Their logs and the workers' stay in {@code target/storm}.
 */
final class StormCluster implements BeforeEachCallback, AfterEachCallback {
    private static final Path HOME = Tracklight.ROOT.resolve("integration-tests/target/storm");

    private StormDaemons daemons;
    private NimbusClient client;

    /** Patience for a loaded machine; a sound run needs a fraction of it. */
    static ConditionFactory eventually() {
        return await().atMost(Duration.ofMinutes(3))
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(300))
                .pollInSameThread();
    }

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        Prerequisite.require("a network namespace (unshare, ip, and the right to use them)", StormDaemons.isIsolated());
        daemons = context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(StormDaemons.class, type -> startDaemons(), StormDaemons.class);
        client = eventually()
                .ignoreExceptions()
                .until(() -> NimbusClient.Builder.withConf(settings()).build(), connected -> true);
        eventually().until(() -> nimbus().getClusterInfo().get_supervisors_size() == 1);
    }

    private static Map<String, Object> settings() {
        return Map.of("nimbus.seeds", List.of("127.0.0.1"), "storm.nimbus.retry.times", 0);
    }

    @Override
    public void afterEach(ExtensionContext context) throws TException {
        if (client == null) {
            return;
        }
        try (NimbusClient closing = client) {
            for (TopologySummary topology : nimbus().getTopologySummaries()) {
                KillOptions now = new KillOptions();
                now.set_wait_secs(0);
                nimbus().killTopologyWithOpts(topology.get_name(), now);
            }
            eventually()
                    .until(() -> nimbus().getTopologySummaries().isEmpty()
                            && StormDaemons.workers().isEmpty());
        }
    }

    Nimbus.Iface nimbus() {
        return client.getClient();
    }

    /** The arguments of {@code java} that do what {@code storm jar} does. */
    String[] stormJar(Path jar, String... arguments) {
        List<String> words = new ArrayList<>(List.of(
                "-XX:TieredStopAtLevel=1",
                "-Dstorm.jar=" + jar,
                "-cp",
                daemons.clientClasspath() + ":" + jar,
                "io.tracklight.Submit"));
        words.addAll(List.of(arguments));
        return words.toArray(String[]::new);
    }

    /** A script that does what {@code storm jar} and {@code storm local} do with a jar, a class and its arguments. */
    String stormCommand() {
        return """
                mode=$1 jar=$2
                shift 2
                libraries=lib-worker
                if [[ $mode == local ]]; then
                  libraries=lib
                  set -- -Dstorm.local.sleeptime=180 org.apache.storm.LocalCluster "$@"
                fi
                exec '%1$s' -XX:TieredStopAtLevel=1 "-Djava.io.tmpdir=${PATH%%%%:*}" "-Dstorm.jar=$jar" \\
                  -cp "%2$s/$libraries/*:%2$s/conf:$jar" "$@"
                """.formatted(StormDaemons.JAVA, HOME);
    }

    /** What the workers of a topology have logged. */
    List<String> workerLog(String topology) throws IOException, TException {
        List<String> lines = new ArrayList<>();
        for (int slot : StormDaemons.SLOTS) {
            Path log = HOME.resolve("logs/workers-artifacts/" + idOf(topology) + "/" + slot + "/worker.log");
            lines.addAll(Files.exists(log) ? Files.readAllLines(log) : List.of());
        }
        return lines;
    }

    String idOf(String topology) throws TException {
        return nimbus().getTopologySummaryByName(topology).get_id();
    }

    /** The slot of each of a node's executors, in the order of their tasks. */
    List<Integer> slotsOf(String topology, String node) throws TException {
        return nimbus().getTopologyInfoByName(topology).get_executors().stream()
                .filter(executor -> executor.get_component_id().equals(node))
                .sorted(Comparator.comparingInt(
                        executor -> executor.get_executor_info().get_task_start()))
                .map(ExecutorSummary::get_port)
                .toList();
    }

    ProcessHandle workerIn(int slot) {
        return StormDaemons.workers().stream()
                .filter(worker -> StormDaemons.commandOf(worker).contains("-Dworker.port=" + slot))
                .findFirst()
                .orElseThrow();
    }

    /** The workers' temporary files, and all else that the daemons keep on disk. */
    Path localFolder() {
        return HOME.resolve("local");
    }

    private static StormDaemons startDaemons() {
        StormDaemons daemons = new StormDaemons(HOME);
        try {
            Utils.forceDelete(HOME.toString());
            daemons.start("-XX:+UseSerialGC -XX:TieredStopAtLevel=1");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return daemons;
    }
}
