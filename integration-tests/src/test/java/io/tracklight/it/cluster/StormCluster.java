package io.tracklight.it.cluster;

import static org.awaitility.Awaitility.await;

import io.tracklight.it.Machine;
import io.tracklight.it.Tracklight;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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
 * ZooKeeper, Nimbus and a Supervisor with two slots, each a JVM started from Storm's Maven jars. They start for the
 * first test that needs them, and each test leaves them with no topology. Their logs and the workers' stay in {@code
 * target/storm}. The test's class needs the tag {@code cluster}, which runs it in a namespace.
 */
final class StormCluster implements BeforeEachCallback, AfterEachCallback {
    static final String NIMBUS = "127.0.0.1:6627";
    static final List<Integer> SLOTS = List.of(6700, 6701);
    static final String JAVA = System.getProperty("java.home") + "/bin/java";

    private static final Path HOME = Tracklight.ROOT.resolve("integration-tests/target/storm");

    private NimbusClient client;

    /** Patience for a loaded machine; a sound run needs a fraction of it. */
    static ConditionFactory eventually() {
        return await().atMost(Duration.ofMinutes(3))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(300))
                .pollInSameThread();
    }

    /** The jars that Storm puts before a topology's own. */
    static List<Path> workerLibraries() throws IOException {
        return classpath("grouping/target/storm-worker-classpath");
    }

    private static List<Path> classpath(String list) throws IOException {
        return Stream.of(Files.readString(Tracklight.ROOT.resolve(list)).split(File.pathSeparator))
                .map(Path::of)
                .toList();
    }

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        Machine.require(
                "a network namespace (unshare, ip, and the right to use them)",
                Boolean.getBoolean("tracklight.isolated"));
        context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(Daemons.class, type -> new Daemons(), Daemons.class)
                .start();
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
                            && workers().isEmpty());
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
                HOME + "/lib-worker/*:" + HOME + "/conf:" + jar,
                "io.tracklight.Submit"));
        words.addAll(List.of(arguments));
        return words.toArray(String[]::new);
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

    /** The worker JVMs that this test's Supervisor has started, without the log writers around them. */
    List<ProcessHandle> workers() {
        return ProcessHandle.current()
                .descendants()
                .filter(process -> commandOf(process).contains("org.apache.storm.daemon.worker.Worker")
                        && !commandOf(process).contains("org.apache.storm.LogWriter"))
                .toList();
    }

    ProcessHandle workerIn(int slot) {
        return workers().stream()
                .filter(worker -> commandOf(worker).contains("-Dworker.port=" + slot))
                .findFirst()
                .orElseThrow();
    }

    /** {@code ProcessHandle.info} gives up on a command line as long as a worker's. */
    static List<String> commandOf(ProcessHandle process) {
        try {
            return List.of(Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"))
                    .split("\0"));
        } catch (IOException ended) {
            return List.of();
        }
    }

    /** The workers' temporary files, and all else that the daemons keep on disk. */
    Path localFolder() {
        return HOME.resolve("local");
    }

    private static final class Daemons implements AutoCloseable {
        private final List<Process> started = new ArrayList<>();

        void start() throws IOException {
            if (!started.isEmpty()) {
                return;
            }
            install();
            launch(
                    "zookeeper",
                    "org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServerMain",
                    "2181",
                    HOME + "/zookeeper");
            awaitPort(2181);
            launch("nimbus", "org.apache.storm.daemon.nimbus.Nimbus");
            launch("supervisor", "org.apache.storm.daemon.supervisor.Supervisor");
            awaitPort(6627);
        }

        private static void install() throws IOException {
            Utils.forceDelete(HOME.toString());
            link("lib-worker", workerLibraries());
            link(
                    "lib",
                    classpath("cli/target/classpath").stream()
                            .filter(jar -> !jar.getFileName().toString().startsWith("tracklight-"))
                            .toList());
            write("conf/storm.yaml", """
                    storm.zookeeper.servers: ["127.0.0.1"]
                    nimbus.seeds: ["127.0.0.1"]
                    storm.local.hostname: "127.0.0.1"
                    storm.local.dir: "%s/local"
                    supervisor.slots.ports: %s
                    storm.metricstore.class: org.apache.storm.metricstore.NoOpMetricStore
                    storm.daemon.metrics.reporter.plugins: []
                    # React and report within a second, but take a starved process for dead only after minutes.
                    nimbus.monitor.freq.secs: 1
                    supervisor.monitor.frequency.secs: 1
                    supervisor.worker.shutdown.sleep.secs: 1
                    executor.metrics.frequency.secs: 1
                    task.heartbeat.frequency.secs: 1
                    task.refresh.poll.secs: 1
                    nimbus.task.timeout.secs: 120
                    supervisor.worker.timeout.secs: 120
                    worker.gc.childopts: "-XX:+UseSerialGC -XX:TieredStopAtLevel=1"
                    topology.worker.logwriter.childopts: "-Xmx64m -XX:+UseSerialGC -XX:TieredStopAtLevel=1"
                    """.formatted(HOME, SLOTS));
            write("log4j2/worker.xml", """
                    <Configuration>
                      <Appenders>
                        <File name="log" fileName="${sys:workers.artifacts}/${sys:storm.id}/${sys:worker.port}/worker.log">
                          <PatternLayout pattern="%d{HH:mm:ss.SSS} %p %c{1} %m%n"/>
                        </File>
                      </Appenders>
                      <Loggers><Root level="info"><AppenderRef ref="log"/></Root></Loggers>
                    </Configuration>
                    """);
        }

        private static void link(String folder, List<Path> jars) throws IOException {
            Path links = Files.createDirectories(HOME.resolve(folder));
            for (Path jar : jars) {
                Files.createSymbolicLink(links.resolve(jar.getFileName()), jar);
            }
        }

        private static void write(String name, String text) throws IOException {
            Files.createDirectories(HOME.resolve(name).getParent());
            Files.writeString(HOME.resolve(name), text);
        }

        private void launch(String name, String... main) throws IOException {
            List<String> words = new ArrayList<>(List.of(
                    JAVA,
                    "-Xmx256m",
                    "-XX:+UseSerialGC",
                    "-XX:TieredStopAtLevel=1",
                    "-Dstorm.home=" + HOME,
                    "-Dzookeeper.admin.enableServer=false",
                    "-Dzookeeper.forceSync=no",
                    "-cp",
                    HOME + "/lib/*:" + HOME + "/conf"));
            words.addAll(List.of(main));
            ProcessBuilder daemon = new ProcessBuilder(words)
                    .directory(HOME.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(HOME.resolve(name + ".log").toFile());
            started.add(daemon.start());
        }

        private static void awaitPort(int port) {
            eventually().ignoreExceptions().untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port)
                    .close());
        }

        @Override
        public void close() {
            for (Process daemon : started) {
                List<ProcessHandle> workers = daemon.descendants().toList();
                daemon.destroyForcibly();
                workers.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }
}
