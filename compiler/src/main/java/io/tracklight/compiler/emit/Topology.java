package io.tracklight.compiler.emit;

import io.tracklight.bolts.NodeBolt;
import io.tracklight.grouping.KeyGroups;
import io.tracklight.grouping.Message;
import io.tracklight.grouping.MessageSerializer;
import io.tracklight.grouping.Streams;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlanSource;
import io.tracklight.plan.PlannedNode;
import io.tracklight.runtime.DoorbellWaitStrategy;
import io.tracklight.spouts.ReceiverSpout;
import java.util.List;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.TopologyBuilder;

/** A plan as Storm takes it: one component for each node, with the node's name as its ID. */
public record Topology(StormTopology stormTopology, Config config) {
    /** For a {@code LocalRun}, which gives the tasks their plan. */
    public static Topology ofLocal(Plan plan) {
        return of(plan, new NoSource());
    }

    /** For workers elsewhere, which get their plan from the source. */
    public static Topology of(PlanSource source) {
        return of(source.plan(), source);
    }

    private static Topology of(Plan plan, PlanSource source) {
        TopologyBuilder builder = new TopologyBuilder();
        for (PlannedNode node : plan.nodes()) {
            List<String> streams = Streams.of(plan, node.name());
            if (node instanceof PlannedNode.Receiving) {
                builder.setSpout(node.name(), new ReceiverSpout(source, streams), node.parallelism())
                        .setNumTasks(node.parallelism());
                continue;
            }
            BoltDeclarer bolt = builder.setBolt(node.name(), new NodeBolt(source, streams), node.parallelism())
                    .setNumTasks(node.parallelism());
            for (String input : node.inputs()) {
                bolt.fieldsGrouping(input, Streams.id(plan, input, node.name()), Streams.grouping());
            }
        }
        return new Topology(builder.createTopology(), config(plan));
    }

    private static Config config(Plan plan) {
        Config config = new Config();
        config.put(Config.TOPOLOGY_NAME, plan.name());
        config.setNumWorkers(plan.workers());
        config.put(Config.TOPOLOGY_SPOUT_WAIT_STRATEGY, DoorbellWaitStrategy.class.getName());
        config.put(Config.TOPOLOGY_BOLT_WAIT_STRATEGY, DoorbellWaitStrategy.class.getName());
        // Before a full queue, sleep at once; by default an executor first spins a thousand times.
        config.put(Config.TOPOLOGY_BACKPRESSURE_WAIT_PROGRESSIVE_LEVEL2_COUNT, 0);
        config.put(Config.TOPOLOGY_SPOUT_RECVQ_SKIPS, 0);
        config.put(Config.TOPOLOGY_EXECUTOR_RECEIVE_BUFFER_SIZE, Streams.QUEUE_TUPLES);
        // Tuples are few, so Storm UI can count every one.
        config.put(Config.TOPOLOGY_STATS_SAMPLE_RATE, 1.0);
        config.put(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, true);
        config.setFallBackOnJavaSerialization(false);
        config.putAll(plan.stormConfig());
        // Whatever the cluster's defaults: without acks nothing bounds memory, and a spout at a limit sends no marker.
        if (!(config.get(Config.TOPOLOGY_ACKER_EXECUTORS) instanceof Number ackers) || ackers.intValue() < 1) {
            config.setNumAckers(plan.workers());
        }
        config.setMaxSpoutPending(Integer.MAX_VALUE / KeyGroups.COUNT);
        // A tuple is a batch already, and must be in its queue when the bell rings.
        config.put(Config.TOPOLOGY_PRODUCER_BATCH_SIZE, 1);
        config.put(Config.TOPOLOGY_TRANSFER_BATCH_SIZE, 1);
        config.registerSerialization(Message.class, MessageSerializer.class);
        return config;
    }

    private record NoSource() implements PlanSource {
        @Override
        public Plan plan() {
            throw new IllegalStateException("this topology needs the config of its LocalRun");
        }
    }
}
