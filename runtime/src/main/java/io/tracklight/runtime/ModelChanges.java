package io.tracklight.runtime;

import io.tracklight.data.Role;
import io.tracklight.node.NodeFailure;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import io.tracklight.state.StateFolder;
import io.tracklight.state.checkpoint.Manifest;
import io.tracklight.state.checkpoint.Part;
import io.tracklight.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Decides whether a checkpoint still fits a model that has been edited since. Nodes judge their own settings. */
public final class ModelChanges {
    private static final String OR_FRESH = ", or start over with --fresh";

    private ModelChanges() {}

    /** Throws {@link NodeFailure} with the cure for a change that would lose or invent events. */
    public static void check(Manifest saved, Plan plan, Consumer<String> warnings) {
        Map<String, Part> stored = new LinkedHashMap<>();
        saved.parts().forEach(part -> stored.putIfAbsent(part.node(), part));
        Map<String, PlannedNode> current = new LinkedHashMap<>();
        plan.nodes().forEach(node -> current.put(node.name(), node));
        List<PlannedNode> added = plan.nodes().stream()
                .filter(node -> holdsState(node) && !stored.containsKey(node.name()))
                .toList();
        for (Part part : stored.values()) {
            PlannedNode node = current.get(part.node());
            if (node == null) {
                checkRemoved(part, added);
                warnings.accept("`" + part.node() + "` is no longer in the model, so its saved state is dropped");
            } else if (!node.spec().name().equals(part.type())) {
                throw new NodeFailure(
                        "`" + node.name() + "` was a " + part.type() + " when its state was saved, and is " + "now a "
                                + node.spec().name() + ". Give the new node another name" + OR_FRESH);
            } else if (!keyOf(plan, node).equalsIgnoreCase(part.keyedBy())) {
                throw new NodeFailure("the saved state of `" + node.name() + "` is keyed by `" + part.keyedBy()
                        + "`, and the model now keys it by `" + keyOf(plan, node) + "`. Put the key back" + OR_FRESH);
            }
        }
        added.forEach(node -> warnings.accept("`" + node.name() + "` is new, so it starts with no state"));
    }

    /** A line for each journal that no receiver of the plan has. It stays, as it may hold records that were never read. */
    public static List<String> leftJournals(Store store, Plan plan) throws IOException {
        Set<String> used = plan.receivers().stream()
                .map(node -> StateFolder.journal(node.name()))
                .collect(Collectors.toSet());
        List<String> lines = new ArrayList<>();
        for (String name : store.list(StateFolder.JOURNALS)) {
            String folder = StateFolder.JOURNALS + "/" + name;
            long bytes = 0;
            for (String file : used.contains(folder) ? List.<String>of() : store.list(folder)) {
                bytes += store.size(folder + "/" + file);
            }
            if (bytes > 0) {
                lines.add(
                        store + "/" + folder + " holds " + bytes
                                + " bytes of input from a receiver that is no longer in the model. Put the receiver back to have all of it read, or delete that folder");
            }
        }
        return lines;
    }

    private static void checkRemoved(Part part, List<PlannedNode> added) {
        for (PlannedNode node : added) {
            if (node.spec().name().equals(part.type())) {
                throw new NodeFailure("the saved state belongs to `" + part.node() + "`, which seems to have been "
                        + "renamed `" + node.name() + "`. Give it back its name; if it is another node, remove the old "
                        + "one in one run and add the new one in the next" + OR_FRESH);
            }
        }
    }

    private static boolean holdsState(PlannedNode node) {
        return node instanceof PlannedNode.Receiving
                || (node instanceof PlannedNode.Operating operating
                        && operating.plan().state() != null);
    }

    /** What a node's keys stand for. The feature ID goes by the receivers' name for it, which no mapper can change. */
    static String keyOf(Plan plan, PlannedNode node) {
        if (!(node instanceof PlannedNode.Operating operating)
                || operating.plan().state() == null) {
            return "";
        }
        if (!node.routing().keyColumns().isEmpty()) {
            return operating.plan().state().keyedBy();
        }
        return plan.receiversAbove(node.name()).stream()
                .map(PlannedNode::output)
                .filter(schema -> schema.has(Role.ID))
                .map(schema -> schema.field(schema.column(Role.ID)).name())
                .distinct()
                .sorted()
                .collect(Collectors.joining(", "));
    }
}
