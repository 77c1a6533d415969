package io.tracklight.benchmarks.storm;

import io.tracklight.benchmarks.job.Job;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.shade.org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;

/** Runs the topology in one worker of a LocalCluster, where tuples pass between tasks without serialization. */
public final class StormJob {
    private static final String LOOPBACK = "127.0.0.1";

    /** Enough that no executor waits for acks to come round, and far below the queues' capacity. */
    private static final int MAX_PENDING = 10_000;

    private StormJob() {}

    public static void main(String[] arguments) {
        int status = 0;
        try {
            run(Job.fromArguments(arguments));
        } catch (Exception e) {
            e.printStackTrace(System.err);
            status = 1;
        }
        // A LocalCluster's threads outlive it, and its orderly shutdown takes seconds that the job does not need.
        Runtime.getRuntime().halt(status);
    }

    private static void run(Job job) throws Exception {
        LocalCluster cluster = new LocalCluster.Builder()
                .withSupervisors(1)
                .withDaemonConf(Map.of(
                        Config.STORM_ZOOKEEPER_SERVERS,
                        List.of(LOOPBACK),
                        Config.STORM_ZOOKEEPER_PORT,
                        startZooKeeper(new File(job.scratch(), "zookeeper")),
                        Config.STORM_LOCAL_HOSTNAME,
                        LOOPBACK,
                        "storm.metricstore.class",
                        "org.apache.storm.metricstore.NoOpMetricStore",
                        "storm.daemon.metrics.reporter.plugins",
                        List.of(),
                        Config.WORKER_METRICS,
                        Map.of()))
                .build();
        cluster.submitTopology(Job.NAME, config(job), topology(job));
        WriterBolt.FINISHED.await();
    }

    static Config config(Job job) {
        Config config = new Config();
        config.setNumAckers(job.parallelism());
        config.setMaxSpoutPending(MAX_PENDING);
        config.put(Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING, true);
        return config;
    }

    /** Each worker gets one task of each bolt, so a record leaves its worker only to reach the owner of its key. */
    static StormTopology topology(Job job) {
        int tasks = job.parallelism();
        TopologyBuilder topology = new TopologyBuilder();
        topology.setSpout("positions", new PositionSpout(job));
        topology.setBolt("moving", new MovingBolt(), tasks).localOrShuffleGrouping("positions");
        topology.setBolt("kmh", new KmhBolt(), tasks).localOrShuffleGrouping("moving");
        topology.setBolt("geofence", new GeofenceBolt(Objects.requireNonNull(job.fences())), tasks)
                .fieldsGrouping("kmh", new Fields("id"));
        topology.setBolt("writer", new WriterBolt(job), tasks)
                .localOrShuffleGrouping("geofence")
                .allGrouping("positions", PositionSpout.END);
        return topology.createTopology();
    }

    /** The ZooKeeper that a LocalCluster starts by itself listens on every interface. */
    private static int startZooKeeper(File folder) throws IOException, InterruptedException {
        NIOServerCnxnFactory listener = new NIOServerCnxnFactory();
        listener.configure(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        listener.startup(new ZooKeeperServer(folder, folder, 2000));
        return listener.getLocalPort();
    }
}
