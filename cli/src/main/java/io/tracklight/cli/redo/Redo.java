package io.tracklight.cli.redo;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.node.Reading;
import io.tracklight.node.Receiver;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import io.tracklight.state.StateFolder;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a plan whose receivers read a file of dead letters in place of their sources. */
public final class Redo {
    /** Longer than any run: one checkpoint at the end counts all the letters, or none. */
    private static final Duration NO_CHECKPOINTS = Duration.ofDays(365);

    private Redo() {}

    /**
     * Reads the whole file first, so that a faulty one feeds nothing. An IOException says what is wrong with it.
     *
     * @param receiver the one to feed all letters to; null for the one above each letter's node
     */
    public static Plan plan(Plan plan, Path letters, @Nullable String receiver) throws IOException {
        Map<String, String> receivers = receiversOfNodes(plan, letters, receiver);
        List<PlannedNode> nodes = new ArrayList<>();
        for (PlannedNode node : plan.nodes()) {
            nodes.add(node instanceof PlannedNode.Receiving original ? standIn(original, letters, receivers) : node);
        }
        String state = plan.stateLocation();
        boolean hasState = state != null
                && !StateFolder.open(state).list(StateFolder.CHECKPOINTS).isEmpty();
        String again = String.valueOf(letters.getFileName()).replaceFirst("(\\.jsonl)?$", ".again$1");
        return new Plan(
                plan.name(),
                nodes,
                NO_CHECKPOINTS,
                hasState ? state : null,
                letters.toAbsolutePath().resolveSibling(again),
                true,
                plan.giveUpAfter(),
                plan.workers(),
                plan.stormConfig(),
                null,
                plan.diskLimits(),
                plan.secrets());
    }

    private static PlannedNode standIn(PlannedNode.Receiving node, Path letters, Map<String, String> receivers) {
        Reading reading = node.plan().reading();
        Receiver.Factory factory = (task, positions) -> new LetterReceiver(
                letters, reading, positions, letter -> node.name().equals(receivers.get(letter.node())));
        return new PlannedNode.Receiving(
                node.name(), node.spec(), 1, new ReceiverPlan.Rewinding(reading, 1, true, factory));
    }

    private static Map<String, String> receiversOfNodes(Plan plan, Path letters, @Nullable String chosen)
            throws IOException {
        Map<String, String> receivers = new HashMap<>();
        ObjectMapper json = new ObjectMapper();
        try (BufferedReader lines = Files.newBufferedReader(letters)) {
            long number = 1;
            for (String line = lines.readLine(); line != null; line = lines.readLine(), number++) {
                if (line.isBlank()) {
                    continue;
                }
                String place = letters + " line " + number;
                String node = Letter.parse(line, json)
                        .orElseThrow(() -> new IOException(place + " is not a dead letter"))
                        .node();
                if (!receivers.containsKey(node)) {
                    receivers.put(node, chosen == null ? receiverAbove(plan, node, place) : chosen);
                }
            }
        }
        return receivers;
    }

    /** For a node that the corrected model no longer has, the model's only receiver. */
    private static String receiverAbove(Plan plan, String node, String place) throws IOException {
        boolean known = plan.nodes().stream().anyMatch(each -> each.name().equals(node));
        List<String> above = (known ? plan.receiversAbove(node) : plan.receivers())
                .stream().map(PlannedNode::name).toList();
        if (above.size() > 1) {
            throw new IOException(place + " may have come from " + String.join(" or ", above)
                    + "; name the one to feed with --receiver");
        }
        return above.get(0);
    }
}
