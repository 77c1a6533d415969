package io.tracklight.compiler.emit;

import io.tracklight.bolts.TupleOutput;
import io.tracklight.grouping.Streams;
import io.tracklight.node.NodeFailure;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlanSource;
import io.tracklight.plan.PlannedNode;
import io.tracklight.runtime.DoorbellWaitStrategy;
import io.tracklight.spouts.adapter.HostedSpout;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.TopologyBuilder;

/** A topology that holds a plan and nothing else, with Storm tuned for it. */
public record Topology(StormTopology stormTopology, Config config) {

    /** For a {@code LocalRun}, which gives the tasks their plan. */
    public static Topology ofLocal(Plan plan) {
        return ofModelAlone(plan, new NoSource());
    }

    /** For workers elsewhere, which get their plan from the source. */
    public static Topology of(PlanSource source) {
        return ofModelAlone(source.plan(), source);
    }

    private static Topology ofModelAlone(Plan plan, PlanSource source) {
        for (PlannedNode node : plan.nodes()) {
            if (HostedSpout.isNeededBy(node) || TupleOutput.of(node).isPresent()) {
                throw new NodeFailure(
                        "`" + node.name() + "` is a " + node.spec().name()
                                + ", so the model runs only inside a Java program that has the library: see docs/library.md");
            }
        }
        return of(new Components(plan, source, Map.of()));
    }

    public static Topology of(Components components) {
        TopologyBuilder builder = new TopologyBuilder();
        Config config = tuned(components.plan());
        components.addTo(builder, config);
        return new Topology(builder.createTopology(), config);
    }

    private static Config tuned(Plan plan) {
        Config config = new Config();
        config.put(Config.TOPOLOGY_NAME, plan.name());
        config.put(Config.TOPOLOGY_BOLT_WAIT_STRATEGY, DoorbellWaitStrategy.class.getName());
        // Before a full queue, sleep at once; by default an executor first spins a thousand times.
        config.put(Config.TOPOLOGY_BACKPRESSURE_WAIT_PROGRESSIVE_LEVEL2_COUNT, 0);
        config.put(Config.TOPOLOGY_EXECUTOR_RECEIVE_BUFFER_SIZE, Streams.QUEUE_TUPLES);
        // Tuples are few, so Storm UI can count every one.
        config.put(Config.TOPOLOGY_STATS_SAMPLE_RATE, 1.0);
        config.setFallBackOnJavaSerialization(false);
        config.putAll(plan.stormConfig());
        // A tuple is a batch already, and must be in its queue when the bell rings.
        config.put(Config.TOPOLOGY_PRODUCER_BATCH_SIZE, 1);
        config.put(Config.TOPOLOGY_TRANSFER_BATCH_SIZE, 1);
        return config;
    }

    private record NoSource() implements PlanSource {
        @Override
        public Plan plan() {
            throw new IllegalStateException("this topology needs the config of its LocalRun");
        }
    }
}
