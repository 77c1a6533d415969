package io.tracklight.compiler.check;

import static java.util.Objects.requireNonNull;

import io.tracklight.compiler.parse.ParsedModel;
import io.tracklight.compiler.parse.ParsedNode;
import io.tracklight.model.Catalog;
import io.tracklight.model.Span;
import io.tracklight.node.NodeType;
import io.tracklight.node.OperatorType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A node with its sound edges. */
public final class Vertex {
    private final String name;
    private final ParsedNode node;
    private final ParsedModel model;
    private final Map<Vertex, Span> inputs = new LinkedHashMap<>();
    private final Set<Vertex> readers = new LinkedHashSet<>();

    Vertex(String name, ParsedNode node, ParsedModel model) {
        this.name = name;
        this.node = node;
        this.model = model;
    }

    /** Its name in the topology. */
    public String name() {
        return name;
    }

    public ParsedNode node() {
        return node;
    }

    public ParsedModel model() {
        return model;
    }

    /** The nodes that feed it, each with where the edge is written. */
    public Map<Vertex, Span> inputs() {
        return Collections.unmodifiableMap(inputs);
    }

    /** The input whose records go to every task, and so merge with no other's. */
    public Optional<Vertex> broadcastInput() {
        Catalog.Entry<NodeType> kind = node.kind();
        if (kind == null || !(kind.type() instanceof OperatorType operator)) {
            return Optional.empty();
        }
        return operator.broadcastInput(node.settings()).flatMap(named -> inputs.keySet().stream()
                .filter(input -> input.node().name().value().equals(named.value()))
                .findFirst());
    }

    Set<Vertex> readers() {
        return readers;
    }

    void feedFrom(Vertex input, Span edge) {
        inputs.putIfAbsent(input, edge);
        input.readers.add(this);
    }

    /** Lets another node feed all that this one fed. */
    void giveWayTo(Vertex other) {
        for (Vertex reader : readers) {
            reader.feedFrom(other, requireNonNull(reader.inputs.remove(this)));
        }
        readers.clear();
    }

    /** Its name in its model, for a message. */
    @Override
    public String toString() {
        return "`" + node.name() + "`";
    }
}
