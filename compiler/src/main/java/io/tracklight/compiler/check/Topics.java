package io.tracklight.compiler.check;

import io.tracklight.compiler.topic.MemoryReceiver;
import io.tracklight.compiler.topic.MemorySender;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.node.NodeType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Joins each {@link MemorySender} to the {@link MemoryReceiver}s of its topic, across models. */
final class Topics {
    private Topics() {}

    static void link(List<Vertex> vertices, Diagnostics diagnostics) {
        Map<String, List<Vertex>> senders = byTopic(vertices, MemorySender.class);
        Map<String, List<Vertex>> receivers = byTopic(vertices, MemoryReceiver.class);
        receivers.forEach((topic, readers) -> {
            for (Vertex reader : readers) {
                senders.getOrDefault(topic, List.of())
                        .forEach(sender ->
                                reader.feedFrom(sender, topicOf(reader).span()));
                if (!senders.containsKey(topic)) {
                    diagnostics.error(
                            topicOf(reader).span(),
                            "no `MemorySender` has the topic " + Spelling.quote(topic),
                            Spelling.nearest(topic, senders.keySet())
                                    .map(Spelling::suggest)
                                    .orElse("give the model that sends to it in the same command"));
                }
            }
        });
        senders.forEach((topic, writers) -> {
            if (!receivers.containsKey(topic)) {
                diagnostics.warning(
                        topicOf(writers.get(0)).span(),
                        "no `MemoryReceiver` has the topic " + Spelling.quote(topic) + ", so its records go nowhere",
                        "give the model that reads it in the same command");
            }
        });
    }

    private static Map<String, List<Vertex>> byTopic(List<Vertex> vertices, Class<? extends NodeType> end) {
        return vertices.stream()
                .filter(vertex ->
                        vertex.node().is(end) && vertex.node().settings().has(MemorySender.TOPIC))
                .collect(Collectors.groupingBy(
                        vertex -> topicOf(vertex).value(), LinkedHashMap::new, Collectors.toList()));
    }

    private static Text topicOf(Vertex vertex) {
        return vertex.node().settings().get(MemorySender.TOPIC);
    }
}
