package io.tracklight.grouping;

import io.tracklight.data.Batch;
import io.tracklight.data.Keys;
import io.tracklight.data.TextColumn;
import io.tracklight.node.Routing;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.apache.storm.utils.TupleUtils;
import org.jspecify.annotations.Nullable;

/** The sending end of a task's channels: splits each batch by the task that owns its keys, and numbers what it sends. */
public final class Outbox {
    /** Emits one tuple. */
    @FunctionalInterface
    public interface Emitter {
        void emit(String stream, List<Object> values);
    }

    private final List<Edge> edges = new ArrayList<>();
    private final List<Edge> timedEdges = new ArrayList<>();
    private long attempt;

    /**
     * Sets up the edges that leave a node.
     *
     * @param tasksOf how many tasks a node has
     */
    public Outbox(Plan plan, PlannedNode node, ToIntFunction<String> tasksOf) {
        Set<String> timed = plan.timedNodes();
        for (PlannedNode reader : plan.readersOf(node.name())) {
            Edge edge = new Edge(
                    Streams.id(plan, node.name(), reader.name()), node, reader, tasksOf.applyAsInt(reader.name()));
            edges.add(edge);
            if (timed.contains(reader.name()) && !edge.broadcast) {
                timedEdges.add(edge);
            }
        }
    }

    /** Opens every channel for a new attempt. */
    public void start(long newAttempt, long checkpointToRestore, Emitter emitter) {
        attempt = newAttempt;
        edges.forEach(edge -> Arrays.fill(edge.sequences, 0));
        signal(Message.Kind.START, checkpointToRestore, emitter);
    }

    /** Sends a message without records on every channel. */
    public void signal(Message.Kind kind, long checkpoint, Emitter emitter) {
        edges.forEach(edge -> edge.sendToAll(kind, checkpoint, null, emitter));
    }

    /** Tells the readers that follow time, or lead to one that does, how far it has come. */
    public void signalTime(long watermark, boolean quiet, Emitter emitter) {
        Message.Kind kind = quiet ? Message.Kind.QUIET : Message.Kind.WATERMARK;
        timedEdges.forEach(edge -> edge.sendToAll(kind, watermark, null, emitter));
    }

    public void send(Batch batch, Emitter emitter) {
        for (Edge edge : edges) {
            edge.route(batch, emitter);
        }
    }

    private final class Edge {
        private final String stream;
        private final int tasks;
        private final Routing routing;
        private final boolean broadcast;
        private final int[] keyColumns;
        private final Integer[] partitions;
        private final long[] sequences;
        private int nextUnkeyed;

        Edge(String stream, PlannedNode from, PlannedNode to, int tasks) {
            this.stream = stream;
            this.tasks = tasks;
            routing = to.routing();
            broadcast = routing.broadcastInputs().contains(from.name());
            keyColumns = routing.keyColumns(from.output());
            sequences = new long[tasks];
            partitions = new Integer[tasks];
            // Storm's hash of one Integer is that number plus a constant, so these cover every task.
            for (int partition = 0; partition < tasks; partition++) {
                partitions[TupleUtils.chooseTaskIndex(List.of(partition), tasks)] = partition;
            }
        }

        void route(Batch records, Emitter emitter) {
            if (broadcast) {
                sendToAll(Message.Kind.RECORDS, 0, records, emitter);
                return;
            }
            Batch batch = routing.spread().apply(records);
            if (tasks == 1 || keyColumns.length == 0) {
                nextUnkeyed = (nextUnkeyed + 1) % tasks;
                send(nextUnkeyed, Message.Kind.RECORDS, 0, batch, emitter);
            } else {
                split(batch, emitter);
            }
        }

        private void split(Batch batch, Emitter emitter) {
            TextColumn keys = Keys.of(batch, keyColumns);
            int[] owners = new int[batch.size()];
            int[] counts = new int[tasks];
            for (int row = 0; row < owners.length; row++) {
                owners[row] = KeyGroups.task(Keys.hash(keys, row), tasks);
                counts[owners[row]]++;
            }
            int[][] rows = new int[tasks][];
            Arrays.setAll(rows, task -> new int[counts[task]]);
            for (int row = owners.length - 1; row >= 0; row--) {
                rows[owners[row]][--counts[owners[row]]] = row;
            }
            for (int task = 0; task < tasks; task++) {
                if (rows[task].length > 0) {
                    send(task, Message.Kind.RECORDS, 0, batch.select(rows[task], rows[task].length), emitter);
                }
            }
        }

        void sendToAll(Message.Kind kind, long value, @Nullable Batch batch, Emitter emitter) {
            for (int task = 0; task < tasks; task++) {
                send(task, kind, value, batch, emitter);
            }
        }

        void send(int task, Message.Kind kind, long value, @Nullable Batch batch, Emitter emitter) {
            emitter.emit(
                    stream, List.of(partitions[task], new Message(kind, attempt, sequences[task]++, value, batch)));
        }
    }
}
