package io.tracklight.cli.storm;

import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.storm.generated.StormTopology;

/** The two ways to run a topology in this process, one topology at a time. */
public enum InProcessStorm {
    /** Storm's executors, queues, ackers and timers with no daemon around them: no port, no file. */
    EXECUTORS,
    /** ZooKeeper, Nimbus, a supervisor and a worker, with every tuple passing through its serialized form. */
    LOCAL_CLUSTER;

    /** A topology that has been started. */
    public interface Running extends AutoCloseable {
        /** Stops the executors where they are: Storm delivers nothing that is still in a queue. */
        @Override
        void close();
    }

    /** Starts loading Storm on another thread, for a caller that has other work to do before {@link #start}. */
    public static void preload() {
        Thread loader = new Thread(BareWorker::preload, "storm-preload");
        loader.setDaemon(true);
        loader.start();
    }

    /**
     * Runs the topology in one worker, whatever its configuration asks for.
     *
     * @param onDeath gets the component and the stack trace when an exception has escaped from it and ended its
     *     executor; a local cluster then also exits the JVM for a spout, as a worker does
     */
    public Running start(
            String name, Map<String, Object> config, StormTopology topology, BiConsumer<String, String> onDeath)
            throws Exception {
        StormDefaults.install();
        return switch (this) {
            case EXECUTORS -> new BareWorker(name, config, topology, onDeath);
            case LOCAL_CLUSTER -> new LoopbackCluster(name, config, topology, onDeath);
        };
    }
}
