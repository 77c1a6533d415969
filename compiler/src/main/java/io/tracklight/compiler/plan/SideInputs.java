package io.tracklight.compiler.plan;

import io.tracklight.compiler.check.Vertex;
import io.tracklight.compiler.parse.ModelKeys;
import io.tracklight.data.Schema;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.node.PlanContext;
import io.tracklight.plan.PlannedNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The inputs that steer a node: one that the model names, and receivers that the node brings along. */
final class SideInputs {
    private final Map<Vertex, Schema> outputs;
    private final Map<Vertex, List<PlannedNode>> added = new HashMap<>();
    private final Set<String> names = new HashSet<>();

    SideInputs(Map<Vertex, Schema> outputs) {
        this.outputs = outputs;
    }

    /** Keeps added receivers from taking the names of those nodes. */
    void reserve(Collection<Vertex> vertices) {
        vertices.forEach(vertex -> names.add(vertex.name()));
    }

    PlanContext.Broadcast broadcast(Text named, NodeContext context) {
        Vertex reader = context.vertex();
        Vertex input = reader.broadcastInput()
                .orElseThrow(() -> context.refuse(
                        named.span(),
                        "no node called " + Spelling.quote(named.value()) + " feeds " + reader,
                        Spelling.hint(
                                named.value(),
                                reader.inputs().keySet().stream()
                                        .map(each -> each.node().name().value())
                                        .toList(),
                                "nodes in its `prevNodes`")));
        Schema schema = outputs.get(input);
        if (schema == null) {
            throw context.refuse(named.span(), "the fields of " + input + " are not known", "mend that node first");
        } else if (input.node().settings().find(ModelKeys.PARALLELISM).orElse(1) > 1) {
            throw context.refuse(
                    named.span(),
                    input + " has several tasks, so those of " + reader + " would get its records in different orders",
                    "give it a `parallelism` of 1");
        }
        return new PlanContext.Broadcast(input.name(), schema);
    }

    String add(PlannedNode.Receiving receiver, NodeContext context) {
        if (!names.add(receiver.name())) {
            throw context.refuse(
                    context.vertex().node().key().span(),
                    context.vertex() + " needs the name " + Spelling.quote(receiver.name())
                            + " for a receiver of its own",
                    "rename the node that has it");
        }
        added.computeIfAbsent(context.vertex(), vertex -> new ArrayList<>()).add(receiver);
        return receiver.name();
    }

    List<PlannedNode> addedBy(Vertex vertex) {
        return added.getOrDefault(vertex, List.of());
    }
}
