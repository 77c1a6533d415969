package io.tracklight.spouts.adapter;

import io.tracklight.node.ReceiverPlan;
import io.tracklight.plan.PlannedNode;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.topology.OutputFieldsGetter;

/** A user's spout on its way to a worker. */
public final class HostedSpout implements Serializable {
    private static final long serialVersionUID = 1;

    private final IRichSpout spout;
    private final Map<String, List<String>> streams = new HashMap<>();

    /** Throws {@link IllegalArgumentException} unless the node takes a spout, and this one has the fields it names. */
    public HostedSpout(PlannedNode node, IRichSpout spout) {
        TupleInput input = inputOf(node)
                .orElseThrow(() -> new IllegalArgumentException(
                        "`" + node.name() + "` is a " + node.spec().name() + "; only a SpoutReceiver takes a spout"));
        OutputFieldsGetter declared = new OutputFieldsGetter();
        spout.declareOutputFields(declared);
        declared.getFieldsDeclaration()
                .forEach((stream, info) -> streams.put(stream, List.copyOf(info.get_output_fields())));
        streams.forEach((stream, fields) -> {
            for (String field : input.fields()) {
                if (!fields.contains(field)) {
                    throw new IllegalArgumentException("`" + node.name() + "` needs the field `" + field
                            + "`, and the spout's stream `" + stream + "` has only " + fields);
                }
            }
        });
        this.spout = spout;
    }

    public static boolean isNeededBy(PlannedNode node) {
        return inputOf(node).isPresent();
    }

    private static Optional<TupleInput> inputOf(PlannedNode node) {
        return node instanceof PlannedNode.Receiving receiver
                        && receiver.plan() instanceof ReceiverPlan.Journalled journalled
                        && journalled.factory() instanceof TupleInput input
                ? Optional.of(input)
                : Optional.empty();
    }

    /** For the task of the node that this spout was given to. The spout is not opened yet. */
    public SpoutRunner runner(PlannedNode node, Map<String, Object> conf, TopologyContext context) {
        Map<String, Object> spoutConf = new HashMap<>(conf);
        Optional.ofNullable(spout.getComponentConfiguration()).ifPresent(spoutConf::putAll);
        return new SpoutRunner(
                spout, spoutConf, context, new TupleMessages(inputOf(node).orElseThrow(), streams));
    }
}
