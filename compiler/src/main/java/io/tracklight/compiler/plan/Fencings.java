package io.tracklight.compiler.plan;

import io.tracklight.compiler.check.Vertex;
import io.tracklight.node.Fencing;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The fences of the nodes planned so far. */
final class Fencings {
    private final Map<Vertex, Fencing> byNode = new LinkedHashMap<>();

    void add(Vertex vertex, Fencing fencing) {
        byNode.put(vertex, fencing);
    }

    List<Fencing> above(Vertex vertex) {
        Set<Vertex> above = new HashSet<>();
        for (Deque<Vertex> left = new ArrayDeque<>(List.of(vertex)); !left.isEmpty(); ) {
            left.pop().inputs().keySet().stream().filter(above::add).forEach(left::add);
        }
        return byNode.keySet().stream().filter(above::contains).map(byNode::get).toList();
    }
}
