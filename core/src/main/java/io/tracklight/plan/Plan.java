package io.tracklight.plan;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One topology.
 *
 * @param nodes every node after all its inputs
 * @param interval the checkpoint period
 * @param stateLocation the folder or URL of this topology's own state; null for a run that keeps none
 * @param once whether the run ends when the receivers have read what is there now
 * @param giveUpAfter how long such a run keeps trying a server while nothing passes
 * @param metrics where Prometheus reads, not yet resolved; null for nowhere
 * @param secrets the values of secret keys, which no message may show
 */
public record Plan(
        String name,
        List<PlannedNode> nodes,
        Duration interval,
        @Nullable String stateLocation,
        Path deadLetters,
        boolean once,
        Duration giveUpAfter,
        int workers,
        Map<String, Object> stormConfig,
        @Nullable InetSocketAddress metrics,
        DiskLimits diskLimits,
        Secrets secrets) {

    public Plan {
        nodes = List.copyOf(nodes);
    }

    /** Those nodes with nothing that a real run needs. */
    public static Plan forDryRun(List<PlannedNode> nodes, Secrets secrets) {
        return new Plan(
                "",
                nodes,
                Duration.ZERO,
                null,
                Path.of(""),
                true,
                Duration.ZERO,
                1,
                Map.of(),
                null,
                DiskLimits.NONE,
                secrets);
    }

    public PlannedNode node(String nodeName) {
        return nodes.stream()
                .filter(node -> node.name().equals(nodeName))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no node " + nodeName));
    }

    public List<PlannedNode> receivers() {
        return nodes.stream().filter(PlannedNode.Receiving.class::isInstance).toList();
    }

    /** The receivers whose records can reach that node, which may be one itself. */
    public List<PlannedNode> receiversAbove(String nodeName) {
        Set<String> above = new HashSet<>(Set.of(nodeName));
        for (int i = nodes.size() - 1; i >= 0; i--) {
            if (above.contains(nodes.get(i).name())) {
                above.addAll(nodes.get(i).recordInputs());
            }
        }
        return receivers().stream().filter(node -> above.contains(node.name())).toList();
    }

    public List<String> receiverNamesAbove(String nodeName) {
        return receiversAbove(nodeName).stream().map(PlannedNode::name).toList();
    }

    /** The nodes that follow time, and those through which watermarks must reach them. */
    public Set<String> timedNodes() {
        Set<String> timed = new HashSet<>();
        for (int i = nodes.size() - 1; i >= 0; i--) {
            PlannedNode node = nodes.get(i);
            if (timed.contains(node.name())
                    || (node instanceof PlannedNode.Operating operating
                            && operating.plan().followsTime())) {
                timed.add(node.name());
                timed.addAll(node.recordInputs());
            }
        }
        return timed;
    }

    /** Whether broadcast records can change how a node works. */
    public boolean hasBroadcasts() {
        return nodes.stream().anyMatch(node -> !node.routing().broadcastInputs().isEmpty());
    }

    /** The receivers that feed a broadcast input, and none of the records that such an input has a say in. */
    public Set<String> steeringReceivers() {
        Set<String> steering = new HashSet<>();
        Set<String> steered = new HashSet<>();
        for (int i = nodes.size() - 1; i >= 0; i--) {
            PlannedNode node = nodes.get(i);
            Set<String> broadcasts = node.routing().broadcastInputs();
            steering.addAll(steering.contains(node.name()) ? node.inputs() : broadcasts);
            if (!broadcasts.isEmpty() || steered.contains(node.name())) {
                steered.addAll(node.recordInputs());
            }
        }
        steering.removeIf(name -> steered.contains(name) || !node(name).inputs().isEmpty());
        return steering;
    }

    /** The nodes that read from that one. */
    public List<PlannedNode> readersOf(String nodeName) {
        return nodes.stream().filter(node -> node.inputs().contains(nodeName)).toList();
    }
}
