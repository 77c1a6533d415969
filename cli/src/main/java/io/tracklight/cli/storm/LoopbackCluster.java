package io.tracklight.cli.storm;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.LocalCluster;
import org.apache.storm.daemon.supervisor.Supervisor;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.metricstore.NoOpMetricStore;
import org.apache.storm.shade.org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;
import org.slf4j.LoggerFactory;

/** A {@code LocalCluster} whose only listener is a ZooKeeper on a free loopback port. */
final class LoopbackCluster implements InProcessStorm.Running {
    private static final String TEMPORARY_FOLDER = "java.io.tmpdir";

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    LoopbackCluster(String name, Map<String, Object> config, StormTopology topology, BiConsumer<String, String> onDeath)
            throws Exception {
        try {
            ScratchFolder scratch = new ScratchFolder();
            opened.push(scratch);
            InetSocketAddress zooKeeper = startZooKeeper(scratch.path().toFile());
            LocalCluster cluster = startDaemons(zooKeeper, scratch);
            opened.push(OverTheWireBolt.reportDeathsTo(onDeath));

            Map<String, Object> settings = new HashMap<>(config);
            settings.put(Config.TOPOLOGY_WORKERS, 1);
            settings.put(Config.TOPOLOGY_TESTING_ALWAYS_TRY_SERIALIZE, true);
            settings.put(Config.TOPOLOGY_FALL_BACK_ON_JAVA_SERIALIZATION, false);
            settings.put(Config.TOPOLOGY_SKIP_MISSING_KRYO_REGISTRATIONS, false);
            cluster.submitTopology(name, settings, OverTheWireBolt.around(topology));
        } catch (Exception e) {
            close();
            throw e;
        }
    }

    /** LocalCluster's own ZooKeeper would listen on every interface. */
    private InetSocketAddress startZooKeeper(File folder) throws IOException, InterruptedException {
        System.setProperty("zookeeper.forceSync", "no");
        System.setProperty("zookeeper.preAllocSize", "1024");
        NIOServerCnxnFactory listener = new NIOServerCnxnFactory();
        listener.configure(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        opened.push(listener::shutdown);
        listener.startup(new ZooKeeperServer(folder, folder, ZooKeeperServer.DEFAULT_TICK_TIME));
        return listener.getLocalAddress();
    }

    private LocalCluster startDaemons(InetSocketAddress zooKeeper, ScratchFolder scratch) throws Exception {
        LocalCluster.Builder builder = new LocalCluster.Builder()
                .withSupervisors(0)
                .withDaemonConf(
                        Config.STORM_ZOOKEEPER_SERVERS,
                        List.of(zooKeeper.getAddress().getHostAddress()))
                .withDaemonConf(Config.STORM_ZOOKEEPER_PORT, zooKeeper.getPort())
                .withDaemonConf(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, true)
                .withDaemonConf(Config.SUPERVISOR_WORKER_SHUTDOWN_SLEEP_SECS, 0)
                .withDaemonConf(DaemonConfig.STORM_METRIC_STORE_CLASS, NoOpMetricStore.class.getName())
                .withDaemonConf(DaemonConfig.STORM_DAEMON_METRICS_REPORTER_PLUGINS, List.of());
        // The daemons make their folders in the temporary folder, and no setting names another place.
        String usual = System.setProperty(TEMPORARY_FOLDER, scratch.path().toString());
        try {
            LocalCluster cluster = builder.build();
            opened.push(cluster);
            Supervisor supervisor = cluster.addSupervisor(1);
            // Closing the cluster leaves this thread running, so it is ended next.
            opened.pop();
            opened.push(supervisor.getHeartbeatExecutor()::shutdown);
            opened.push(cluster);
            return cluster;
        } finally {
            System.setProperty(TEMPORARY_FOLDER, usual);
        }
    }

    @Override
    public void close() {
        while (!opened.isEmpty()) {
            try {
                opened.pop().close();
            } catch (Exception e) {
                LoggerFactory.getLogger(LoopbackCluster.class).warn("Part of the local cluster did not close", e);
            }
        }
    }
}
