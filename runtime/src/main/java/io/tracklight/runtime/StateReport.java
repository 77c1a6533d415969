package io.tracklight.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tracklight.data.BytesReader;
import io.tracklight.node.Ledger;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Receiver;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.SilentTask;
import io.tracklight.node.StateSpec;
import io.tracklight.node.TaskContext;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import io.tracklight.state.StateFolder;
import io.tracklight.state.checkpoint.Checkpoints;
import io.tracklight.state.checkpoint.Manifest;
import io.tracklight.state.checkpoint.Part;
import io.tracklight.state.checkpoint.Positions;
import io.tracklight.state.journal.Journal;
import io.tracklight.store.Store;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** What the last checkpoint of a plan holds, in words. It only reads, so it works beside a run. */
public final class StateReport {
    private StateReport() {}

    /** Hands over the lines one by one, as there may be millions. Throws {@link RunFailure} if the state is unreadable. */
    public static void describe(Plan plan, Consumer<String> out) {
        Consumer<String> lines = line -> out.accept(plan.secrets().hide(line));
        Store store = StateFolder.open(requireNonNull(plan.stateLocation()));
        Checkpoints checkpoints = new Checkpoints(store);
        try {
            Manifest manifest = checkpoints.newestSound(lines).orElse(null);
            if (manifest == null) {
                lines.accept("no checkpoint in " + store);
                return;
            }
            lines.accept("checkpoint " + manifest.id() + " of " + manifest.committed() + " in " + store);
            for (String name :
                    manifest.parts().stream().map(Part::node).distinct().toList()) {
                List<Part> parts = manifest.partsOf(name);
                lines.accept(name + " (" + parts.get(0).type() + "): "
                        + parts.stream().mapToLong(Part::entries).sum() + " entries, "
                        + parts.stream().mapToLong(Part::size).sum() + " bytes");
                PlannedNode node = plan.nodes().stream()
                        .filter(each -> each.name().equals(name)
                                && each.spec().name().equals(parts.get(0).type()))
                        .findFirst()
                        .orElse(null);
                if (node instanceof PlannedNode.Receiving receiving) {
                    describePositions(
                            receiving, store, Positions.withoutClocks(checkpoints.positions(manifest, name)), lines);
                } else if (node instanceof PlannedNode.Operating operating
                        && operating.plan().state() != null) {
                    describeEntries(operating.plan().state(), checkpoints, manifest.id(), parts, lines);
                } else {
                    lines.accept("  not in the model");
                }
            }
        } catch (IOException | NodeFailure e) {
            throw RunFailure.of(null, e, plan.secrets());
        }
    }

    private static void describePositions(
            PlannedNode.Receiving node, Store store, Map<String, byte[]> positions, Consumer<String> lines)
            throws IOException {
        TaskContext task = new Onlooker(node.name());
        try (Receiver receiver = node.plan() instanceof ReceiverPlan.Rewinding rewinding
                ? rewinding.factory().open(task, positions)
                : new Journal(store, Long.MAX_VALUE, task, Clock.systemUTC(), () -> {})
                        .reader(node.plan().reading(), positions)) {
            new TreeMap<>(receiver.describePositions())
                    .forEach((name, place) -> lines.accept("  " + name + ": " + place));
        }
    }

    private static void describeEntries(
            StateSpec spec, Checkpoints checkpoints, long id, List<Part> parts, Consumer<String> lines)
            throws IOException {
        for (Part part : parts) {
            checkpoints.load(id, part, header -> {
                Function<BytesReader, String> values = spec.describer().under(header);
                return (key, from, length, value) ->
                        lines.accept("  " + new String(key, from, length, UTF_8) + ": " + values.apply(value));
            });
        }
    }

    /** The context of a receiver that is opened but never polled. */
    private record Onlooker(String nodeName) implements SilentTask {
        @Override
        public boolean once() {
            return false;
        }

        @Override
        public Ledger ledger() throws IOException {
            throw new IOException("looking at the state opens no ledger");
        }
    }
}
