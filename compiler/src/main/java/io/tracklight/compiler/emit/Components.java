package io.tracklight.compiler.emit;

import io.tracklight.bolts.NodeBolt;
import io.tracklight.bolts.TupleOutput;
import io.tracklight.grouping.KeyGroups;
import io.tracklight.grouping.Message;
import io.tracklight.grouping.MessageSerializer;
import io.tracklight.grouping.Streams;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlanSource;
import io.tracklight.plan.PlannedNode;
import io.tracklight.runtime.DoorbellWaitStrategy;
import io.tracklight.spouts.ReceiverSpout;
import io.tracklight.spouts.adapter.HostedSpout;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.TopologyBuilder;

/**
 * A plan's nodes as Storm components, each with the node's name as its ID.
 *
 * @param source what gives a worker the same plan
 * @param spouts the user's spout for each {@code SpoutReceiver}
 */
public record Components(Plan plan, PlanSource source, Map<String, HostedSpout> spouts) {

    /** Adds them, and the settings that they cannot do without. Other components of the topology keep their habits. */
    public void addTo(TopologyBuilder builder, Map<String, Object> config) {
        boolean feedsUsersBolts =
                plan.nodes().stream().anyMatch(node -> TupleOutput.of(node).isPresent());
        for (PlannedNode node : plan.nodes()) {
            if (node instanceof PlannedNode.Receiving) {
                addSpout(node, feedsUsersBolts, builder);
            } else {
                addBolt(node, builder);
            }
        }
        config.putIfAbsent(Config.TOPOLOGY_WORKERS, plan.workers());
        plan.stormConfig().forEach(config::putIfAbsent);
        config.putIfAbsent(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, true);
        // A receiver sleeps between its rounds, so it must look for acks in every one.
        config.putIfAbsent(Config.TOPOLOGY_SPOUT_RECVQ_SKIPS, 0);
        // Whatever the cluster's defaults: without acks nothing bounds memory.
        if (!(config.get(Config.TOPOLOGY_ACKER_EXECUTORS) instanceof Number ackers) || ackers.intValue() < 1) {
            config.put(Config.TOPOLOGY_ACKER_EXECUTORS, config.get(Config.TOPOLOGY_WORKERS));
        }
        List<Object> registered = new ArrayList<>();
        if (config.get(Config.TOPOLOGY_KRYO_REGISTER) instanceof Collection<?> earlier) {
            registered.addAll(earlier);
        }
        registered.add(Map.of(Message.class.getName(), MessageSerializer.class.getName()));
        if (feedsUsersBolts) {
            // In front, so that a serializer which the user has chosen for one of them wins.
            TupleOutput.UNUSUAL_TYPES.forEach(type -> registered.add(0, type.getName()));
        }
        config.put(Config.TOPOLOGY_KRYO_REGISTER, registered);
    }

    private void addSpout(PlannedNode node, boolean feedsUsersBolts, TopologyBuilder builder) {
        ReceiverSpout spout =
                new ReceiverSpout(source, Streams.of(plan, node.name()), spouts.get(node.name()), feedsUsersBolts);
        builder.setSpout(node.name(), spout, node.parallelism())
                .setNumTasks(node.parallelism())
                // A spout at Storm's limit would send no marker.
                .setMaxSpoutPending(Integer.MAX_VALUE / KeyGroups.COUNT)
                .addConfiguration(
                        Config.TOPOLOGY_SPOUT_WAIT_STRATEGY,
                        plan.stormConfig()
                                .getOrDefault(
                                        Config.TOPOLOGY_SPOUT_WAIT_STRATEGY, DoorbellWaitStrategy.class.getName()));
    }

    private void addBolt(PlannedNode node, TopologyBuilder builder) {
        List<String> tupleFields = TupleOutput.of(node).map(TupleOutput::fields).orElse(null);
        BoltDeclarer bolt = builder.setBolt(
                        node.name(),
                        new NodeBolt(source, Streams.of(plan, node.name()), tupleFields),
                        node.parallelism())
                .setNumTasks(node.parallelism());
        for (String input : node.inputs()) {
            bolt.fieldsGrouping(input, Streams.id(plan, input, node.name()), Streams.grouping());
        }
    }
}
