package io.tracklight.benchmarks.storm;

import io.tracklight.benchmarks.job.FenceEvent;
import io.tracklight.benchmarks.job.Job;
import io.tracklight.benchmarks.job.Position;
import java.util.List;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;

/** Submits the topology to a real cluster, with a worker and an acker for each unit of the job's parallelism. */
public final class StormSubmission {
    private StormSubmission() {}

    public static void main(String[] arguments) throws Exception {
        Job job = Job.fromArguments(arguments);
        Config config = StormJob.config(job);
        config.setNumWorkers(job.parallelism());
        config.registerSerialization(Position.class);
        config.registerSerialization(FenceEvent.class);
        config.put(Config.TOPOLOGY_WORKER_CHILDOPTS, "-Xmx2g");
        // Tuples wait for the other worker to come up and load its fences.
        config.setMessageTimeoutSecs(300);
        // The workers are on this machine, so the classes need not travel in the jar.
        config.put(Config.TOPOLOGY_CLASSPATH, List.of(System.getProperty("peer.classpath")));
        StormSubmitter.submitTopology(Job.NAME, config, StormJob.topology(job));
    }
}
