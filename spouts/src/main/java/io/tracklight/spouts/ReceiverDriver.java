package io.tracklight.spouts;

import io.tracklight.data.Batch;
import io.tracklight.grouping.Message;
import io.tracklight.grouping.Outbox;
import io.tracklight.grouping.Streams;
import io.tracklight.node.Backoff;
import io.tracklight.node.Causes;
import io.tracklight.node.Intake;
import io.tracklight.node.Reading;
import io.tracklight.node.Receiver;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.runtime.Task;
import io.tracklight.runtime.TaskState;
import io.tracklight.runtime.Worker;
import io.tracklight.runtime.board.Orders;
import io.tracklight.runtime.board.Report;
import io.tracklight.state.checkpoint.Positions;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.spout.SpoutOutputCollector;
import org.jspecify.annotations.Nullable;

/** One task of a receiver: follows the coordinator's orders, and turns what the receiver reads into batches. */
final class ReceiverDriver implements Closeable {
    private static final long PLACE_PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final long MOVE_PERIOD_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final Task task;
    private final Worker worker;
    private final SpoutOutputCollector collector;
    private final Reading reading;
    private final Input input;
    private final TaskState state;
    private final Outbox outbox;
    private final Window window;
    private final Backoff backoff = new Backoff();

    /** Null unless a user's bolts read from the model. */
    private final @Nullable Receipts receipts;

    private long attemptNumber;
    /** Null while the task waits for an attempt that it can take part in. */
    private volatile @Nullable Attempt attempt;

    private boolean judged;
    private boolean shortOfAcks;
    private boolean deactivated;

    /** All that starts anew with each rewind. */
    private static final class Attempt {
        final Receiver receiver;
        final Intake intake;
        final @Nullable Timekeeper time;
        final Set<Report.Kind> wishes = EnumSet.noneOf(Report.Kind.class);
        /** Null where no change can come. */
        final @Nullable CatchUp catchUp;

        Map<String, byte[]> markedPositions;
        Map<String, byte[]> committedPositions;
        long marker;
        long answered;
        long committed;
        long pollNanos = System.nanoTime();
        long placeNanos = pollNanos;
        long heartbeatNanos = pollNanos;
        long moveNanos = pollNanos;
        boolean done;
        boolean complete;

        Attempt(
                Receiver receiver,
                Intake intake,
                @Nullable Timekeeper time,
                @Nullable CatchUp catchUp,
                Map<String, byte[]> restored) {
            this.receiver = receiver;
            this.intake = intake;
            this.time = time;
            this.catchUp = catchUp;
            this.committedPositions = restored;
            this.markedPositions = Map.copyOf(receiver.positions());
        }
    }

    ReceiverDriver(Task task, ReceiverPlan plan, SpoutOutputCollector collector, @Nullable Receipts receipts) {
        this.task = task;
        this.collector = collector;
        worker = task.worker();
        this.receipts = receipts;
        reading = plan.reading();
        input = new Input(task, plan);
        state = new TaskState(task);
        outbox = task.newOutbox();
        window = Window.of(worker.plan());
    }

    /** Does what can be done now, and returns once it has emitted or has to wait. */
    void step() {
        try {
            Orders orders = worker.board().orders();
            if (orders.attempt() > attemptNumber) {
                begin(orders);
            }
            Attempt current = attempt;
            if (current != null && orders.attempt() == attemptNumber) {
                follow(orders, current);
                read(orders, current);
                if (current.catchUp != null && current.catchUp.hasJustCaughtUp(orders, current.receiver)) {
                    task.report(attemptNumber, Report.Kind.CAUGHT_UP, 0, new byte[0]);
                }
            }
        } catch (IOException e) {
            task.warn(Causes.of(e));
        } catch (RuntimeException | Error e) {
            attempt = closeQuietly(attempt);
            task.fail(attemptNumber, e);
        }
    }

    private void begin(Orders orders) {
        attempt = closeQuietly(attempt);
        attemptNumber = orders.attempt();
        window.releaseBefore(Long.MAX_VALUE);
        if (receipts != null) {
            receipts.rewound();
        }
        noteWindow();
        if (task.join(attemptNumber)) {
            try {
                // First, so that the other tasks restore while this one opens.
                outbox.start(attemptNumber, orders.restore(), this::emitSignal);
                Map<String, byte[]> positions = state.positions(orders.restore());
                Timekeeper time = worker.plan().timedNodes().contains(task.nodeName())
                        ? new Timekeeper(task, attemptNumber, positions)
                        : null;
                CatchUp catchUp = worker.plan().hasBroadcasts() ? new CatchUp(task) : null;
                Receiver receiver = input.open(Positions.withoutClocks(positions));
                attempt = new Attempt(receiver, new Intake(reading.decodedTypes(), task), time, catchUp, positions);
            } catch (IOException e) {
                task.lost(attemptNumber, Causes.of(e));
            }
        }
    }

    private void follow(Orders orders, Attempt current) {
        if (orders.committed() > current.committed) {
            current.committed = orders.committed();
            committed(current);
            if (orders.complete()) {
                current.complete = true;
                worker.completed(task.id());
            }
        }
        if (orders.requested() > current.marker) {
            current.marker = orders.requested();
            current.markedPositions = new HashMap<>(current.receiver.positions());
            if (current.time != null) {
                current.time.addTo(current.markedPositions);
            }
            if (current.catchUp != null) {
                current.catchUp.marked();
            }
            current.wishes.clear();
            outbox.signal(Message.Kind.MARKER, current.marker, this::emitSignal);
        }
        answerMarker(current);
        if (System.nanoTime() - current.heartbeatNanos > TimeUnit.SECONDS.toNanos(Message.HEARTBEAT_SECONDS)) {
            current.heartbeatNanos = System.nanoTime();
            outbox.signal(Message.Kind.HEARTBEAT, 0, this::emitSignal);
        }
    }

    /** Saves the positions at the last marker, once a user's bolts have acked all that came before it. */
    private void answerMarker(Attempt current) {
        if (current.answered == current.marker) {
            return;
        }
        if (receipts != null && receipts.hasFailureBefore(current.marker)) {
            current.answered = current.marker;
            task.report(attemptNumber, Report.Kind.UNACKED, current.marker, new byte[0]);
        } else if (receipts == null || !receipts.isOwedBefore(current.marker)) {
            current.answered = current.marker;
            state.save(attemptNumber, current.marker, new Positions(current.markedPositions), input::sync);
        }
    }

    private void committed(Attempt current) {
        if (receipts != null) {
            receipts.committed();
        }
        window.releaseBefore(current.committed);
        noteWindow();
        try {
            // The checkpoint before this one stays usable.
            input.forgetBefore(current.committedPositions);
            if (current.time != null) {
                current.time.forgetBefore(current.committedPositions);
            }
            current.committedPositions = current.markedPositions;
            current.receiver.committed(Positions.withoutClocks(current.markedPositions));
            if (current.catchUp != null) {
                current.catchUp.committed();
            }
        } catch (IOException e) {
            task.warn(Causes.of(e));
        }
    }

    private void read(Orders orders, Attempt current) throws IOException {
        if (current.done) {
            return;
        }
        boolean stopping = deactivated || worker.isStopping();
        boolean first = orders.change() == Orders.FIRST_CHANGE;
        boolean ahead = current.time != null && current.time.isTooFarAhead();
        // No acks arrive while Storm deactivates a spout, so the rest of the journal then waits for the next run.
        if (stopping && (!input.stopIntake() || deactivated || first || ahead)) {
            finish(current);
            return;
        }
        if (current.catchUp != null && current.catchUp.mustWait(orders, current.committed)) {
            return;
        }
        if (input.needsCheckpoint(current.receiver)) {
            wish(current, Report.Kind.NEEDS_CHECKPOINT);
        }
        if (!hasRoomInBolts(current) || ahead || window.isFull() || System.nanoTime() - current.pollNanos < 0) {
            return;
        }
        switch (poll(current)) {
            // Storm waits unless a tuple was emitted, and a whole batch may have been rejected.
            case MORE -> LockSupport.unpark(Thread.currentThread());
            case IDLE -> noticeSilentMove(current);
            case SAVE_FIRST -> wish(current, Report.Kind.NEEDS_CHECKPOINT);
            case FINISHED -> {
                if (!stopping) {
                    if (current.time != null) {
                        current.time.end(outbox, this::emitSignal);
                    }
                    outbox.signal(Message.Kind.END, 0, this::emitSignal);
                }
                finish(current);
            }
        }
    }

    /** Keeps the next batch to what a user's bolts can take. After a failure it asks for the checkpoint that rewinds. */
    private boolean hasRoomInBolts(Attempt current) {
        if (receipts == null) {
            return true;
        } else if (receipts.hasFailure()) {
            wish(current, Report.Kind.NEEDS_CHECKPOINT);
            return false;
        }
        int room = receipts.room();
        current.intake.limit(room);
        return room > 0;
    }

    /** A receiver can move on without a record, as past an empty file or skipped offsets, and a crash must not undo it. */
    private void noticeSilentMove(Attempt current) {
        if (attempt == null || !current.wishes.isEmpty() || System.nanoTime() - current.moveNanos < MOVE_PERIOD_NANOS) {
            return;
        }
        current.moveNanos = System.nanoTime();
        if (current.receiver.positions().entrySet().stream()
                .anyMatch(now -> !Arrays.equals(now.getValue(), current.markedPositions.get(now.getKey())))) {
            wish(current, Report.Kind.WANTS_CHECKPOINT);
        }
    }

    private Receiver.Progress poll(Attempt current) {
        Receiver.Progress progress = Receiver.Progress.IDLE;
        boolean idle = false;
        current.intake.takenInAt(System.currentTimeMillis());
        try {
            progress = current.receiver.poll(current.intake);
            idle = progress == Receiver.Progress.IDLE;
            if (current.catchUp != null) {
                current.catchUp.polled(current.receiver, progress);
            }
            backoff.reset();
        } catch (IOException e) {
            task.retrying(Causes.of(e), "trying again");
            current.pollNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(backoff.nextMillis());
        }
        if (progress == Receiver.Progress.FINISHED || System.nanoTime() - current.placeNanos > 0) {
            current.placeNanos = System.nanoTime() + PLACE_PERIOD_NANOS;
            task.counts().setPlace(current.receiver.progress(), current.receiver.lag());
        }
        try {
            pass(current, idle);
            return progress;
        } catch (IOException e) {
            // The receiver is past records that have not left.
            attempt = closeQuietly(current);
            task.lost(attemptNumber, "it cannot keep its notes in " + worker.store() + ": " + Causes.of(e));
            return Receiver.Progress.IDLE;
        }
    }

    /** Sends on what a poll has brought: records, and how far time has come. */
    private void pass(Attempt current, boolean idle) throws IOException {
        if (current.intake.seen() == 0) {
            current.intake.limit(Integer.MAX_VALUE);
            if (current.time != null && receipts == null) {
                current.time.polled(current.receiver, idle, outbox, this::emitSignal);
            } else if (current.time != null) {
                Window.Flight flight = launch(current, 0, 0);
                current.time.polled(current.receiver, idle, outbox, tracking(flight));
                acked(flight);
            }
            return;
        }
        if (current.catchUp != null) {
            current.catchUp.read(current.intake.seen());
        }
        task.counts().addIn(current.intake.seen());
        Batch batch = reading.complete(current.intake.take(), task);
        task.writeRejections();
        if (!judged && batch.size() > 0) {
            judged = true;
            reading.doubt(batch).ifPresent(task::warn);
        }
        Window.Flight flight = launch(current, batch.weight(), batch.size());
        Outbox.Emitter tracked = tracking(flight);
        if (batch.size() > 0) {
            task.emitted(batch);
            outbox.send(current.time == null ? batch : current.time.stamp(batch, current.receiver), tracked);
        }
        if (current.time != null) {
            // Tracked too, since the records that a watermark lets go are anchored to it.
            current.time.polled(current.receiver, idle, outbox, tracked);
        }
        acked(flight);
        worker.doorbells().noteTraffic();
        wish(current, Report.Kind.WANTS_CHECKPOINT);
    }

    /** The caller acks it once itself, so that it also lands if no tuple leaves. */
    private Window.Flight launch(Attempt current, long weight, int records) {
        Window.Flight flight = window.launch(weight, current.marker);
        flight.addTuple();
        if (receipts != null) {
            receipts.sent(flight, records, current.marker);
        }
        return flight;
    }

    private Outbox.Emitter tracking(Window.Flight flight) {
        return (stream, values) -> {
            flight.addTuple();
            task.doorbell()
                    .sent(
                            collector.emit(stream, values, flight),
                            Streams.message(values).records());
        };
    }

    private void emitSignal(String stream, List<Object> values) {
        task.doorbell().sent(collector.emit(stream, values), 0);
    }

    private void wish(Attempt current, Report.Kind kind) {
        if (current.wishes.add(kind)) {
            task.report(attemptNumber, kind, current.marker, new byte[0]);
        }
    }

    private void finish(Attempt current) {
        current.done = true;
        task.report(attemptNumber, Report.Kind.DONE, 0, new byte[0]);
    }

    void acked(Window.Flight flight) {
        window.acked(flight);
        if (receipts != null && !window.holds(flight)) {
            receipts.acked(flight);
        }
        noteWindow();
    }

    void failed(Window.Flight flight) {
        if (receipts != null) {
            receipts.failed(flight);
        }
        Attempt current = attempt;
        if (current != null && window.holds(flight)) {
            wish(current, Report.Kind.NEEDS_CHECKPOINT);
        }
    }

    private void noteWindow() {
        if (window.isPastHalf() != shortOfAcks) {
            shortOfAcks = !shortOfAcks;
            worker.doorbells().needAcks(shortOfAcks);
        }
    }

    /** Whether the last checkpoint of a run that is ending has been committed, and the receiver has been told. */
    boolean isComplete() {
        Attempt current = attempt;
        return current != null && current.complete;
    }

    /** Whether a checkpoint could not be taken before more acks have come. */
    boolean awaitsAcks() {
        return receipts != null && !receipts.hasFailure() && receipts.isOwedBefore(Long.MAX_VALUE);
    }

    /** From now on the task reads nothing, and helps to take a last checkpoint. */
    void deactivate() {
        deactivated = true;
    }

    void activate() {
        if (deactivated) {
            deactivated = false;
            attempt = closeQuietly(attempt);
            input.resumeIntake();
            task.lost(attemptNumber, "the topology has been activated again");
        }
    }

    private @Nullable Attempt closeQuietly(@Nullable Attempt over) {
        try {
            if (over != null) {
                over.receiver.close();
            }
        } catch (IOException | RuntimeException e) {
            task.warn("cannot close: " + Causes.of(e));
        }
        return null;
    }

    @Override
    public void close() throws IOException {
        attempt = closeQuietly(attempt);
        input.close();
    }
}
