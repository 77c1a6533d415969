package io.tracklight.compiler.report;

import io.tracklight.data.Role;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import io.tracklight.store.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * What a plan's output is sure to hold after a fault.
 *
 * @param limits where the promise starts, and each node that weakens it
 */
public record Guarantee(Level level, List<Limit> limits) {
    /** From the strongest promise to the weakest. */
    public enum Level {
        EXACT("after a fault, the output holds every record of a fault-free run and no other; a record delivered twice"
                + " has the same event ID"),
        NO_INPUT_LOST("after a fault, no input is lost and state counts each record once, but the output since the"
                + " last checkpoint may differ"),
        MAY_LOSE("a fault can cost records on their way out"),
        NO_STATE("this run keeps no state, so after a fault it starts over");

        private final String words;

        Level(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    /** What one node does to the promise, and the best level that it leaves. */
    public record Limit(String node, Level level, String words) {}

    public static Guarantee of(Plan plan) {
        Map<String, PlannedNode> nodes = new HashMap<>();
        // For each node that some key reaches in arrival order, the reason.
        Map<String, String> unordered = new HashMap<>();
        Map<String, List<PlannedNode.Receiving>> receivers = new HashMap<>();
        List<Limit> limits = new ArrayList<>();
        for (PlannedNode node : plan.nodes()) {
            nodes.put(node.name(), node);
            List<PlannedNode> inputs = node.recordInputs().stream()
                    .map(input -> Objects.requireNonNull(nodes.get(input)))
                    .toList();
            Optional<String> disorder = inputs.stream()
                    .map(input -> unordered.get(input.name()))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .or(() -> disorderAt(node, inputs));
            List<PlannedNode.Receiving> sources = receiversOf(node, inputs, receivers);
            receivers.put(node.name(), sources);
            if (disorder.isPresent() && sortsApart(node, sources)) {
                disorder = Optional.empty();
                if (sources.size() > 1) {
                    limits.add(
                            new Limit(
                                    node.name(),
                                    Level.EXACT,
                                    "sorts its inputs by time, so the promise holds unless one that was quiet falls behind the others"));
                }
            }
            addIntakeTimeLimit(node, inputs, sources, limits);
            disorder.ifPresent(reason -> unordered.put(node.name(), reason));
            addLimits(node, disorder, journalWords(plan), limits);
            if (!node.routing().broadcastInputs().isEmpty()) {
                limits.add(
                        new Limit(
                                node.name(),
                                Level.EXACT,
                                "takes changes at checkpoints, so a fault can delay a change, but a replay meets it at the same place"));
            }
        }
        Level level = plan.stateLocation() == null ? Level.NO_STATE : Level.EXACT;
        for (Limit limit : limits) {
            level = limit.level().compareTo(level) > 0 ? limit.level() : level;
        }
        return new Guarantee(level, List.copyOf(limits));
    }

    /** The receivers whose records reach the node. One that does so along several paths is there twice. */
    private static List<PlannedNode.Receiving> receiversOf(
            PlannedNode node, List<PlannedNode> inputs, Map<String, List<PlannedNode.Receiving>> known) {
        if (node instanceof PlannedNode.Receiving receiver) {
            return List.of(receiver);
        }
        List<PlannedNode.Receiving> receivers = new ArrayList<>();
        inputs.stream()
                .flatMap(input -> Objects.requireNonNull(known.get(input.name())).stream())
                .filter(receiver -> Collections.frequency(receivers, receiver) < 2)
                .forEachOrdered(receivers::add);
        return receivers;
    }

    /** Sorting cannot tell apart the copies of a record that has come along two paths. */
    private static boolean sortsApart(PlannedNode node, List<PlannedNode.Receiving> sources) {
        return node instanceof PlannedNode.Operating operator
                && operator.plan().timeUse() == OperatorPlan.TimeUse.SORTED
                && sources.stream().map(PlannedNode::name).distinct().count() == sources.size();
    }

    /** A journal keeps the time of intake, but a source that is read again gets a new one. */
    private static void addIntakeTimeLimit(
            PlannedNode node, List<PlannedNode> inputs, List<PlannedNode.Receiving> sources, List<Limit> limits) {
        if (node instanceof PlannedNode.Operating operator
                && operator.plan().followsTime()
                && inputs.stream().noneMatch(input -> input.output().has(Role.TIME))) {
            sources.stream()
                    .filter(source -> source.plan() instanceof ReceiverPlan.Rewinding)
                    .findFirst()
                    .ifPresent(source -> limits.add(new Limit(
                            node.name(),
                            Level.NO_INPUT_LOST,
                            "goes by the time that records are taken in, which changes when `" + source.name()
                                    + "` reads them again; set `timeFieldName` in its `metadata`")));
        }
    }

    private static Optional<String> disorderAt(PlannedNode node, List<PlannedNode> inputs) {
        if (inputs.size() > 1) {
            return Optional.of("paths merge at `" + node.name() + "` in arrival order");
        }
        return inputs.stream()
                .filter(input -> input.parallelism() > 1)
                .filter(input -> !input.output().has(Role.ID)
                        || !Grouping.keyColumns(input, node).equals(Grouping.keyColumns(input, input)))
                .findFirst()
                .map(input -> "the tasks of `" + input.name() + "` hand on each key in arrival order");
    }

    private static String journalWords(Plan plan) {
        boolean uploads = Optional.ofNullable(plan.stateLocation())
                .flatMap(Location::parse)
                .filter(state -> !state.storage().keepsUnsyncedWrites())
                .isPresent();
        return "cannot rewind its source, so the promise covers what reached its journal"
                + (uploads ? " and was uploaded, which records wait for" : "");
    }

    private static void addLimits(
            PlannedNode node, Optional<String> disorder, String journalWords, List<Limit> limits) {
        String name = node.name();
        if (node instanceof PlannedNode.Receiving receiver) {
            if (receiver.plan() instanceof ReceiverPlan.Journalled journalled) {
                String acknowledges =
                        "acknowledges only what is in its journal; a message that comes again after a fault ";
                limits.add(
                        switch (journalled.repeats()) {
                            case NONE -> new Limit(name, Level.EXACT, journalWords);
                            case KNOWN ->
                                new Limit(
                                        name, Level.EXACT, acknowledges + "counts once, if its source gives it an ID");
                            case UNKNOWN -> new Limit(name, Level.NO_INPUT_LOST, acknowledges + "is a new record");
                        });
            } else if (receiver.plan().maxTasks() > 1) {
                limits.add(new Limit(
                        name, Level.EXACT, "keeps order only for objects that stay in one file or partition"));
            }
            if (receiver.plan() instanceof ReceiverPlan.Rewinding rewinding) {
                rewinding.limits().forEach(words -> limits.add(new Limit(name, Level.EXACT, words)));
            }
        } else if (node instanceof PlannedNode.Operating operator
                && operator.plan().state() != null) {
            disorder.ifPresent(
                    reason -> limits.add(new Limit(name, Level.NO_INPUT_LOST, "keeps state, and " + reason)));
        } else if (node instanceof PlannedNode.Sending sender) {
            if (!sender.plan().confirms()) {
                limits.add(new Limit(
                        name,
                        Level.MAY_LOSE,
                        "gets no confirmation from its destination, and can lose what is in flight"));
            }
            if (sender.skipWhenDown()) {
                limits.add(new Limit(
                        name, Level.MAY_LOSE, "sends records to the dead letters while its destination is down"));
            }
        }
    }

    /** A line for the promise and an indented one for each limit, each ending in a line break. */
    public String render() {
        StringBuilder out = new StringBuilder("delivery: " + level.words + "\n");
        limits.forEach(limit -> out.append("  " + Printable.of("`" + limit.node() + "` " + limit.words()) + "\n"));
        return out.toString();
    }
}
