package io.tracklight.cli.storm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.storm.Config;
import org.apache.storm.Constants;
import org.apache.storm.cluster.ClusterStateContext;
import org.apache.storm.cluster.ClusterUtils;
import org.apache.storm.cluster.DaemonType;
import org.apache.storm.cluster.IStateStorage;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.daemon.supervisor.AdvancedFSOps;
import org.apache.storm.daemon.worker.WorkerState;
import org.apache.storm.executor.Executor;
import org.apache.storm.executor.ExecutorShutdown;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.messaging.local.Context;
import org.apache.storm.metrics2.StormMetricRegistry;
import org.apache.storm.serialization.SerializationFactory;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.Utils;

/** Does what Storm's {@code Worker} does to start its executors, and leaves out all that talks to a cluster. */
final class BareWorker implements InProcessStorm.Running {
    private final StormMetricRegistry metrics = new StormMetricRegistry();
    private final List<ExecutorShutdown> running = new ArrayList<>();
    private final ConfigUtils usualFiles;
    private final WorkerState worker;

    BareWorker(String name, Map<String, Object> config, StormTopology submitted, BiConsumer<String, String> onDeath)
            throws Exception {
        Map<String, Object> settings = settings(name, config);
        StormTopology topology = withTaskCounts(submitted);
        AbsentCluster cluster = new AbsentCluster(
                name, StormCommon.stormTaskInfo(topology, settings).keySet(), onDeath);

        usualFiles = ConfigUtils.setInstance(new NoFiles(topology, settings));
        metrics.start(settings, AbsentCluster.PORT);
        worker = new State(name, settings, cluster, cluster.storage(), metrics);
        worker.refreshConnections();
        worker.getIsTopologyActive().set(true);
        worker.getStormComponentToDebug().set(Map.of());
        worker.getIsWorkerActive().countDown();
        startExecutors();
    }

    /** Initializes the classes that take longest. */
    static void preload() {
        Map<String, Object> settings = StormDefaults.with(Map.of());
        ConfigUtils.isLocalMode(settings);
        Utils.secureRandomLong();
        SerializationFactory.getKryo(settings);
    }

    private static Map<String, Object> settings(String name, Map<String, Object> config) {
        Map<String, Object> settings = StormDefaults.with(config);
        settings.put(Config.TOPOLOGY_NAME, name);
        settings.put(Config.STORM_ID, name);
        settings.put(Config.TOPOLOGY_WORKERS, 1);
        // No Storm UI reads the statistics here, and each sampled tuple costs microseconds.
        settings.put(Config.TOPOLOGY_STATS_SAMPLE_RATE, 1e-9);
        settings.putIfAbsent(Config.TOPOLOGY_ACKER_EXECUTORS, 1);
        // No timer flushes half-filled queue batches here.
        settings.put(Config.TOPOLOGY_PRODUCER_BATCH_SIZE, 1);
        return settings;
    }

    /** Nimbus would turn each parallelism hint into a number of tasks. */
    private static StormTopology withTaskCounts(StormTopology submitted) {
        StormTopology topology = submitted.deepCopy();
        for (Object component : StormCommon.allComponents(topology).values()) {
            ComponentCommon common = StormCommon.getComponentCommon(component);
            Map<String, Object> own = new HashMap<>(StormCommon.componentConf(component));
            own.putIfAbsent(Config.TOPOLOGY_TASKS, Math.max(1, common.get_parallelism_hint()));
            common.set_json_conf(JSONValue.toJSONString(own));
        }
        return topology;
    }

    private void startExecutors() throws Exception {
        List<Executor> executors = new ArrayList<>();
        for (List<Long> id : worker.getLocalExecutors()) {
            // The system bolt only reports JVM metrics to a cluster, and would wake 200 times a second.
            if (!id.equals(Constants.SYSTEM_EXECUTOR_ID)) {
                Executor executor = Executor.mkExecutor(worker, id, Map.of());
                for (int task : executor.getTaskIds()) {
                    worker.getLocalReceiveQueues().put(task, executor.getReceiveQueue());
                }
                executors.add(executor);
            }
        }
        for (Executor executor : executors) {
            running.add(executor.execute());
        }
    }

    @Override
    public void close() {
        running.forEach(ExecutorShutdown::shutdown);
        metrics.stop();
        worker.closeResources();
        ConfigUtils.setInstance(usualFiles);
    }

    /** What the executors share. One that dies ends the run, and not the JVM. */
    private static final class State extends WorkerState {
        private final AbsentCluster cluster;

        State(
                String name,
                Map<String, Object> settings,
                AbsentCluster cluster,
                IStateStorage storage,
                StormMetricRegistry metrics)
                throws Exception {
            super(
                    settings,
                    new Context(),
                    name,
                    AbsentCluster.NODE,
                    () -> cluster::supervisor,
                    AbsentCluster.PORT,
                    "worker",
                    settings,
                    storage,
                    ClusterUtils.mkStormClusterState(storage, new ClusterStateContext(DaemonType.WORKER, settings)),
                    List.of(),
                    metrics,
                    null);
            this.cluster = cluster;
        }

        @Override
        public Runnable getSuicideCallback() {
            return cluster::executorDied;
        }
    }

    /** Hands the worker its topology from memory, where it expects a file that a supervisor has downloaded. */
    private static final class NoFiles extends ConfigUtils {
        private final StormTopology topology;
        private final Map<String, Object> settings;

        NoFiles(StormTopology topology, Map<String, Object> settings) {
            this.topology = topology;
            this.settings = settings;
        }

        /** Storm would read and validate its files anew for each executor. */
        @Override
        public Map<String, Object> readStormConfigImpl() {
            return settings;
        }

        @Override
        public StormTopology readSupervisorTopologyImpl(Map<String, Object> conf, String id, AdvancedFSOps files) {
            return topology;
        }

        /** Storm's own version also creates the folder. */
        @Override
        public String supervisorLocalDirImpl(Map<String, Object> conf) {
            return "supervisor";
        }
    }
}
