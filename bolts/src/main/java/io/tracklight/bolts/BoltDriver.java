package io.tracklight.bolts;

import io.tracklight.data.Batch;
import io.tracklight.grouping.Inbox;
import io.tracklight.grouping.Message;
import io.tracklight.grouping.Outbox;
import io.tracklight.grouping.Streams;
import io.tracklight.node.Causes;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import io.tracklight.runtime.Doorbell;
import io.tracklight.runtime.Task;
import io.tracklight.runtime.TaskState;
import io.tracklight.runtime.board.Orders;
import io.tracklight.runtime.board.Report;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;

/** One task of a bolt: takes part in attempts and checkpoints, acks, and passes markers on. */
final class BoltDriver implements Inbox.Handler<Tuple> {
    private static final long ORDERS_WAIT_MILLIS = 20;
    private static final long CROWD_WAIT_MILLIS = 3;

    private final Task task;
    private final OutputCollector collector;
    private final Doorbell doorbell;
    private final TaskState state;
    private final Inbox<Tuple> inbox;
    private final Outbox outbox;
    private final Stage stage;
    private final boolean merges;
    /** What records are anchored to, so that the receiver's ack waits for them. */
    private List<Tuple> anchors = List.of();

    /** Whether a tuple has been anchored to the one at hand, whose tree then ends elsewhere. */
    private boolean anchored;

    private long batchesOut;
    private long marker;
    private boolean wished;
    private boolean wishedChange;

    BoltDriver(Task task, TopologyContext context, OutputCollector collector) {
        this.task = task;
        this.collector = collector;
        doorbell = task.doorbell();
        state = new TaskState(task);
        outbox = task.newOutbox();
        inbox = new Inbox<>(
                task.node().inputs().stream()
                        .flatMap(input -> task.tasksOf(input).stream())
                        .toList(),
                clocks(task),
                this);
        merges = task.node().recordInputs().size() > 1;
        stage = task.node() instanceof PlannedNode.Operating operating
                ? new OperatorStage(task, operating.plan(), state, this::emit)
                : senderStage((PlannedNode.Sending) task.node(), context);
    }

    private Stage senderStage(PlannedNode.Sending node, TopologyContext context) {
        return node.plan().factory() instanceof TupleOutput output
                ? new TupleStage(task, output, context, values -> collector.emit(anchors, values))
                : new SenderStage(task, node);
    }

    /** The tasks that send records, by whose time they carry. Each of a receiver's several tasks has its own. */
    private static Collection<List<Integer>> clocks(Task task) {
        Plan plan = task.worker().plan();
        Map<Object, List<Integer>> clocks = new HashMap<>();
        for (String input : task.node().recordInputs()) {
            boolean independent =
                    plan.node(input).inputs().isEmpty() && task.tasksOf(input).size() > 1;
            List<String> receivers = plan.receiverNamesAbove(input);
            for (Integer sender : task.tasksOf(input)) {
                clocks.computeIfAbsent(independent ? sender : receivers, clock -> new ArrayList<>())
                        .add(sender);
            }
        }
        return clocks.values();
    }

    void execute(Tuple tuple) {
        try {
            if (!TupleUtils.isTick(tuple)) {
                Message message = Streams.message(tuple);
                doorbell.received(message.records());
                inbox.receive(tuple.getSourceTask(), tuple, message);
            } else if (inbox.isRunning()) {
                outbox.signal(Message.Kind.HEARTBEAT, 0, this::emitTuple);
            }
        } catch (RuntimeException | Error e) {
            inbox.halt();
            task.fail(inbox.attempt(), e);
        }
    }

    @Override
    public void start(long attempt, long checkpoint) {
        if (!task.join(attempt)) {
            inbox.halt();
            return;
        }
        marker = 0;
        wished = false;
        outbox.start(attempt, checkpoint, this::emitTuple);
        orRewind(() -> stage.start(checkpoint));
        wishedChange = false;
        wishChange();
    }

    @Override
    public void records(Tuple tuple, Batch batch) {
        task.counts().addIn(batch.size());
        String input = tuple.getSourceComponent();
        anchors = List.of(tuple);
        try {
            orRewind(() -> stage.process(input, merges ? batch.byWayOf(input) : batch));
        } finally {
            anchors = List.of();
        }
        task.writeRejections();
        wishChange();
    }

    private void wishChange() {
        if (!wishedChange && stage.hasPendingChange()) {
            wishedChange = true;
            task.report(inbox.attempt(), Report.Kind.WANTS_CHANGE, marker, new byte[0]);
        }
    }

    /** A marker from another worker can be here before the orders that caused it. */
    private boolean isForChanges(long checkpoint) throws IOException {
        Orders orders = task.worker().board().orders();
        while (orders.attempt() <= inbox.attempt() && orders.requested() < checkpoint) {
            task.pause(ORDERS_WAIT_MILLIS);
            orders = task.worker().board().orders();
        }
        return orders.change() == checkpoint;
    }

    @Override
    public void checkpoint(long id) {
        marker = id;
        wished = false;
        outbox.signal(Message.Kind.MARKER, id, this::emitTuple);
        orRewind(() -> {
            if (stage.hasPendingChange() && isForChanges(id)) {
                stage.applyChange();
            }
            state.save(inbox.attempt(), id, stage.settle(), () -> {});
        });
        wishedChange = false;
        wishChange();
    }

    @Override
    public void time(Tuple tuple, long watermark, boolean quiet) {
        long before = batchesOut;
        anchors = List.of(tuple);
        try {
            stage.advance(watermark);
            outbox.signalTime(watermark, quiet, this::emitTuple);
        } finally {
            anchors = List.of();
        }
        task.writeRejections();

        // No receiver asks for a checkpoint while nothing comes in, and a crash would repeat these records.
        if (batchesOut > before && !wished) {
            wished = true;
            task.report(inbox.attempt(), Report.Kind.WANTS_CHECKPOINT, marker, new byte[0]);
        }
    }

    @Override
    public void end() {
        stage.end();
        task.writeRejections();
        outbox.signal(Message.Kind.END, 0, this::emitTuple);
    }

    @Override
    public void hole(long attempt, int channel) {
        task.lost(attempt, "it was restarted, or a batch from `" + task.nodeOf(channel) + "` did not arrive");
    }

    @Override
    public void done(Tuple tuple) {
        collector.ack(tuple);
        if (anchored) {
            anchored = false;
            task.worker().doorbells().noteTraffic();
        } else if (!tuple.getMessageId().getAnchors().isEmpty()) {
            doorbell.finished(Streams.message(tuple).records());
        }
    }

    private void orRewind(Task.Io work) {
        try {
            work.run();
        } catch (IOException e) {
            inbox.halt();
            task.warn(Causes.of(e));
            task.lost(inbox.attempt(), Causes.of(e));
        }
    }

    private void emit(Batch batch) {
        if (batch.size() > 0) {
            batchesOut++;
            task.emitted(batch);
            outbox.send(batch, this::emitTuple);
        }
    }

    private void emitTuple(String stream, List<Object> values) {
        List<Integer> readers = collector.emit(stream, anchors, values);
        anchored |= !anchors.isEmpty();
        int records = Streams.message(values).records();
        doorbell.sent(readers, records);
        // The receivers bound what they have in flight, but not what a node makes of it.
        while (records > 0 && doorbell.isCrowded(readers)) {
            task.pause(CROWD_WAIT_MILLIS);
        }
    }

    void close() {
        task.close(stage);
    }
}
