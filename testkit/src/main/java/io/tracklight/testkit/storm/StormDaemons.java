package io.tracklight.testkit.storm;

import io.tracklight.testkit.ServerProcess;
import io.tracklight.testkit.SharedData;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * ZooKeeper, Nimbus and a Supervisor with two slots, each a JVM started from Storm's Maven jars. They listen on every
 * interface, so they start only in a JVM that {@code testkit/namespace/bin/java} has isolated.
 */
public final class StormDaemons implements AutoCloseable {
    public static final String NIMBUS = "127.0.0.1:6627";
    public static final List<Integer> SLOTS = List.of(6700, 6701);
    public static final String JAVA = System.getProperty("java.home") + "/bin/java";

    private final Path home;
    private final List<ServerProcess> started = new ArrayList<>();

    /** The daemons keep their files and logs, and the workers', in that empty folder. */
    public StormDaemons(Path home) {
        this.home = home;
    }

    public static boolean isIsolated() {
        return Boolean.getBoolean("tracklight.isolated");
    }

    /** Returns once Nimbus listens. The workers' JVMs get those options. */
    public void start(String workerOptions) throws IOException {
        if (!isIsolated()) {
            throw new IllegalStateException("Storm's daemons need a network namespace");
        }
        install(workerOptions);
        launch(
                        "zookeeper",
                        "org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServerMain",
                        "2181",
                        home + "/zookeeper")
                .awaitPorts(2181);
        ServerProcess nimbus = launch("nimbus", "org.apache.storm.daemon.nimbus.Nimbus");
        launch("supervisor", "org.apache.storm.daemon.supervisor.Supervisor");
        nimbus.awaitPorts(6627);
    }

    /** The classpath of a program that talks to this cluster. */
    public String clientClasspath() {
        return home + "/lib-worker/*:" + home + "/conf";
    }

    /** The jars that Storm puts before a topology's own. */
    public static List<Path> workerLibraries() throws IOException {
        return classpath("grouping/target/storm-worker-classpath");
    }

    /** The worker JVMs that this process's Supervisor has started, without the log writers around them. */
    public static List<ProcessHandle> workers() {
        return ProcessHandle.current()
                .descendants()
                .filter(process -> commandOf(process).contains("org.apache.storm.daemon.worker.Worker")
                        && !commandOf(process).contains("org.apache.storm.LogWriter"))
                .toList();
    }

    /** {@code ProcessHandle.info} gives up on a command line as long as a worker's. */
    public static List<String> commandOf(ProcessHandle process) {
        try {
            return List.of(Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"))
                    .split("\0"));
        } catch (IOException ended) {
            return List.of();
        }
    }

    private static List<Path> classpath(String list) throws IOException {
        return Stream.of(Files.readString(SharedData.root().resolve(list)).split(File.pathSeparator))
                .map(Path::of)
                .toList();
    }

    private void install(String workerOptions) throws IOException {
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
                    worker.gc.childopts: "%s"
                    topology.worker.logwriter.childopts: "-Xmx64m -XX:+UseSerialGC -XX:TieredStopAtLevel=1"
                    """.formatted(home, SLOTS, workerOptions));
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

    private void link(String folder, List<Path> jars) throws IOException {
        Path links = Files.createDirectories(home.resolve(folder));
        for (Path jar : jars) {
            Files.createSymbolicLink(links.resolve(jar.getFileName()), jar);
        }
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(home.resolve(name).getParent());
        Files.writeString(home.resolve(name), text);
    }

    private ServerProcess launch(String name, String... main) throws IOException {
        List<String> words = new ArrayList<>(List.of(
                JAVA,
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Dstorm.home=" + home,
                "-Dzookeeper.admin.enableServer=false",
                "-Dzookeeper.forceSync=no",
                "-cp",
                home + "/lib/*:" + home + "/conf"));
        words.addAll(List.of(main));
        ServerProcess daemon = new ServerProcess(home.resolve(name + ".log"), Map.of(), words.toArray(String[]::new));
        started.add(daemon);
        return daemon;
    }

    @Override
    public void close() {
        started.forEach(ServerProcess::close);
    }
}
