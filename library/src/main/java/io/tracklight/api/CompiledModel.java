package io.tracklight.api;

import io.tracklight.bolts.TupleOutput;
import io.tracklight.compiler.emit.Components;
import io.tracklight.compiler.emit.Topology;
import io.tracklight.compiler.report.Guarantee;
import io.tracklight.model.Diagnostic;
import io.tracklight.plan.PlannedNode;
import io.tracklight.spouts.adapter.HostedSpout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;

/**
 * Checked models, ready for Storm. Submit {@link #topology()} with {@link #config()}, or {@link #addTo add} the nodes to a
 * topology of your own. Each node is one component, with the node's name as its ID. Immutable.
 */
public final class CompiledModel {
    /** In the config, since the tasks of a topology share one coordinator and one state. */
    private static final String ADDED = "tracklight.model";

    private final Components components;
    private final List<Diagnostic> warnings;

    CompiledModel(Components components, List<Diagnostic> warnings) {
        this.components = components;
        this.warnings = warnings;
    }

    /** The topology's name. The state is kept under it, whatever name Storm is given. */
    public String name() {
        return components.plan().name();
    }

    /** What is doubtful in the models, and does not stop them from running. */
    public List<Diagnostic> warnings() {
        return warnings;
    }

    /** What the output is sure to hold after a fault, in the words of {@code tracklight check}. */
    public String guarantee() {
        return Guarantee.of(components.plan()).render();
    }

    /**
     * The fields of the tuples that a {@code BoltSender} emits.
     *
     * @throws IllegalArgumentException if the models have no such node
     */
    public Fields fields(String boltSender) {
        return new Fields(TupleOutput.of(components.plan().node(boltSender))
                .orElseThrow(() -> new IllegalArgumentException("`" + boltSender + "` is not a BoltSender"))
                .fields());
    }

    /**
     * The same models, with that spout as the source of a {@code SpoutReceiver}. The spout runs inside
     * the receiver's component, so do not add it to a builder too.
     *
     * @throws IllegalArgumentException if the models have no such node, or the spout lacks a field that it names
     */
    public CompiledModel feed(String spoutReceiver, IRichSpout spout) {
        Map<String, HostedSpout> spouts = new HashMap<>(components.spouts());
        spouts.put(spoutReceiver, new HostedSpout(components.plan().node(spoutReceiver), spout));
        return new CompiledModel(new Components(components.plan(), components.source(), spouts), warnings);
    }

    /**
     * A new topology of these nodes alone.
     *
     * @throws IllegalStateException if a {@code SpoutReceiver} has no spout, or a {@code BoltSender} would have no bolt
     */
    public StormTopology topology() {
        requireSpouts();
        for (PlannedNode node : components.plan().nodes()) {
            if (TupleOutput.of(node).isPresent()) {
                throw new IllegalStateException(
                        "`" + node.name() + "` emits tuples for your bolts: call addTo with their TopologyBuilder");
            }
        }
        return Topology.of(components).stormTopology();
    }

    /** A new config for {@link #topology()}, which tunes Storm for these nodes. You may add to it. It holds no model. */
    public Config config() {
        return Topology.of(components).config();
    }

    /**
     * Adds the nodes to your topology, and to its config what they need: their serializers, ackers and time-outs, and the
     * models' {@code workers} and {@code stormConfig} where you have set nothing else. Your bolts can then subscribe to a
     * {@code BoltSender} by its name.
     *
     * @throws IllegalStateException if a {@code SpoutReceiver} has no spout, or the topology has models already
     * @throws IllegalArgumentException if the builder has a component with a node's name
     */
    public void addTo(TopologyBuilder builder, Config config) {
        requireSpouts();
        if (config.containsKey(ADDED)) {
            throw new IllegalStateException("this config's topology has `" + config.get(ADDED)
                    + "` already: give all models of one topology to one call of compile");
        }
        components.addTo(builder, config);
        config.put(ADDED, name());
    }

    private void requireSpouts() {
        for (PlannedNode node : components.plan().nodes()) {
            if (HostedSpout.isNeededBy(node) && !components.spouts().containsKey(node.name())) {
                throw new IllegalStateException("`" + node.name() + "` has no spout: use the model that feed returns");
            }
        }
    }
}
