package io.tracklight.compiler.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.tracklight.compiler.parse.ParsedModel;
import io.tracklight.compiler.parse.ParsedNode;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The nodes of all models, named and linked.
 *
 * @param vertices each after all its inputs, except those in a cycle or behind one, which come last
 */
public record Graph(List<Vertex> vertices) {
    public static Graph of(List<ParsedModel> models, Diagnostics diagnostics) {
        IdentityHashMap<ParsedNode, ParsedNode> standIns = SharedReceivers.find(models, diagnostics);
        IdentityHashMap<ParsedNode, Vertex> byNode = new IdentityHashMap<>();
        Map<String, Long> modelsWithName = models.stream()
                .flatMap(model -> model.nodes().stream()
                        .filter(node -> !standIns.containsKey(node))
                        .map(node -> node.name().value())
                        .distinct())
                .collect(groupingBy(name -> name, counting()));
        Map<String, Vertex> byName = new HashMap<>();
        List<Vertex> all = new ArrayList<>();
        for (ParsedModel model : models) {
            List<Vertex> own = new ArrayList<>();
            for (ParsedNode node : model.nodes()) {
                // All that share a name are renamed, so the models' order never decides whose state is whose.
                String name = node.name().value();
                Vertex vertex = new Vertex(
                        modelsWithName.getOrDefault(name, 1L) > 1
                                ? model.source().stem() + "." + name
                                : name,
                        node,
                        model);
                if (!standIns.containsKey(node)) {
                    checkName(vertex, byName, diagnostics);
                    all.add(vertex);
                }
                byNode.put(node, vertex);
                own.add(vertex);
            }
            new Edges(own, diagnostics).link();
        }
        // In the models' order, so that every worker plans alike.
        models.stream()
                .flatMap(model -> model.nodes().stream())
                .filter(standIns::containsKey)
                .forEach(node ->
                        requireNonNull(byNode.get(node)).giveWayTo(requireNonNull(byNode.get(standIns.get(node)))));
        Topics.link(all, diagnostics);
        return new Graph(order(all, diagnostics));
    }

    private static void checkName(Vertex vertex, Map<String, Vertex> byName, Diagnostics diagnostics) {
        Text written = vertex.node().name();
        String name = vertex.name();
        Vertex first = byName.putIfAbsent(name, vertex);
        if (first != null) {
            diagnostics.error(
                    written.span(),
                    "two nodes are named " + Spelling.quote(name),
                    "the other is at " + first.node().name().span() + "; rename one of them");
        } else if (written.value().isEmpty()) {
            diagnostics.error(written.span(), "a node has no name", "write one as its key in `nodeDic`");
        } else if (name.startsWith("__")
                || name.startsWith("$")
                || name.chars().anyMatch(c -> c == '/' || Character.isISOControl(c))) {
            diagnostics.error(
                    written.span(),
                    "Storm cannot take " + Spelling.quote(name) + " as the name of a component",
                    "choose a name that starts with neither `__` nor `$`, and has no `/` or control character");
        }
    }

    private static List<Vertex> order(List<Vertex> all, Diagnostics diagnostics) {
        Map<Vertex, Integer> waiting = new HashMap<>();
        List<Vertex> ordered = new ArrayList<>();
        for (Vertex vertex : all) {
            if (vertex.inputs().isEmpty()) {
                ordered.add(vertex);
            } else {
                waiting.put(vertex, vertex.inputs().size());
            }
        }
        for (int next = 0; next < ordered.size(); next++) {
            for (Vertex reader : ordered.get(next).readers()) {
                if (waiting.computeIfPresent(reader, (vertex, inputs) -> inputs == 1 ? null : inputs - 1) == null) {
                    ordered.add(reader);
                }
            }
        }
        List<Vertex> stuck = all.stream().filter(waiting::containsKey).toList();
        reportCycles(stuck, waiting.keySet(), diagnostics);
        ordered.addAll(stuck);
        return ordered;
    }

    /** Each stuck node has a stuck input, so a walk upstream from any of them ends in a cycle. */
    private static void reportCycles(List<Vertex> starts, Set<Vertex> stuck, Diagnostics diagnostics) {
        Set<Vertex> visited = new HashSet<>();
        for (Vertex start : starts) {
            Set<Vertex> walk = new LinkedHashSet<>();
            Vertex at = start;
            while (visited.add(at)) {
                walk.add(at);
                at = at.inputs().keySet().stream()
                        .filter(stuck::contains)
                        .findFirst()
                        .orElseThrow();
            }
            if (walk.contains(at)) {
                List<Vertex> upstream = new ArrayList<>(walk);
                List<Vertex> cycle = new ArrayList<>(upstream.subList(upstream.indexOf(at), upstream.size()));
                cycle.add(at);
                Vertex last = cycle.get(1);
                Collections.reverse(cycle);
                diagnostics.error(
                        requireNonNull(at.inputs().get(last)),
                        "these nodes form a cycle: "
                                + cycle.stream().map(Vertex::toString).collect(joining(" -> ")),
                        "records flow one way, from receivers to senders; remove an edge from both of its ends");
            }
        }
    }
}
