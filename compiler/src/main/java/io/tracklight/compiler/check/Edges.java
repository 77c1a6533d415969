package io.tracklight.compiler.check;

import io.tracklight.compiler.parse.ModelKeys;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Links the nodes of one model. An edge may be written at either end or at both. */
final class Edges {
    /** Looking for the nearest name takes a pass over all of them. */
    private static final int MOST_SUGGESTIONS = 50;

    private final List<Vertex> vertices;
    private final Diagnostics diagnostics;
    private final Map<String, Vertex> byName = new LinkedHashMap<>();
    /** The ends of faulty edges, whose lack of an input or a reader is no news. */
    private final Set<Vertex> excused = new HashSet<>();

    private final Set<List<Vertex>> refused = new HashSet<>();
    private int dangling;

    Edges(List<Vertex> vertices, Diagnostics diagnostics) {
        this.vertices = vertices;
        this.diagnostics = diagnostics;
        for (Vertex vertex : vertices) {
            if (byName.putIfAbsent(vertex.node().name().value(), vertex) != null) {
                excused.add(vertex);
            }
        }
        vertices.forEach(vertex -> byName.putIfAbsent(vertex.node().key().value(), vertex));
    }

    void link() {
        for (Vertex vertex : vertices) {
            for (Text name : vertex.node().settings().get(ModelKeys.PREV_NODES)) {
                find(name, vertex).ifPresent(input -> link(input, vertex, name));
            }
        }
        for (Vertex vertex : vertices) {
            for (Text name : vertex.node().settings().get(ModelKeys.NEXT_NODES)) {
                find(name, vertex).ifPresent(reader -> link(vertex, reader, name));
            }
        }
        if (vertices.stream().allMatch(vertex -> vertex.node().edgesKnown())) {
            vertices.stream()
                    .filter(vertex -> vertex.node().kind() != null && !excused.contains(vertex))
                    .forEach(this::reportLooseEnds);
        }
    }

    private Optional<Vertex> find(Text name, Vertex writer) {
        Vertex found = byName.get(name.value());
        if (found == null) {
            excused.add(writer);
            String hint = "edges name nodes of the same model";
            if (dangling++ < MOST_SUGGESTIONS) {
                hint = Spelling.hint(name.value(), byName.keySet(), "nodes");
                Spelling.nearest(name.value(), byName.keySet()).map(byName::get).ifPresent(excused::add);
            }
            diagnostics.error(name.span(), "no node is named " + Spelling.quote(name.value()), hint);
        }
        return Optional.ofNullable(found);
    }

    private void link(Vertex from, Vertex to, Text edge) {
        boolean intoReceiver = to.node().isReceiver();
        if (!intoReceiver && !from.node().isSender()) {
            to.feedFrom(from, edge.span());
        } else if (refused.add(List.of(from, to))) {
            excused.addAll(List.of(from, to));
            diagnostics.error(
                    edge.span(),
                    intoReceiver
                            ? "the receiver " + to + " cannot have an input, but " + from + " feeds it"
                            : "the sender " + from + " cannot have an output, but it feeds " + to,
                    intoReceiver
                            ? "remove the edge; to merge two streams, let both feed the next node"
                            : "remove the edge; to use the records twice, let the node before " + from + " feed both");
        }
    }

    private void reportLooseEnds(Vertex vertex) {
        if (vertex.inputs().isEmpty() && !vertex.node().isReceiver()) {
            diagnostics.error(
                    vertex.node().key().span(),
                    "nothing feeds " + vertex,
                    "name its input in its `prevNodes`, or name it in its input's `nextNodes`");
        } else if (vertex.readers().isEmpty() && !vertex.node().isSender()) {
            diagnostics.warning(
                    vertex.node().key().span(),
                    "nothing reads " + vertex + ", so its records go nowhere",
                    "name a sender in its `nextNodes`");
        }
    }
}
