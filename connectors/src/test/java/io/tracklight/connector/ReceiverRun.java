package io.tracklight.connector;

import static org.awaitility.Awaitility.await;

import io.tracklight.node.Intake;
import io.tracklight.node.Receiver;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.TaskContext;
import io.tracklight.testkit.RecordingOutput;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Polls one task of a rewinding receiver as the runtime does, and keeps what it reads. */
public final class ReceiverRun implements Closeable {
    private final ReceiverPlan.Rewinding plan;
    private final TaskContext task;
    private final RecordingOutput output = new RecordingOutput();
    private final Intake intake;
    private Receiver receiver;

    public ReceiverRun(ReceiverPlan plan, TaskContext task, Map<String, byte[]> positions) throws IOException {
        this.plan = (ReceiverPlan.Rewinding) plan;
        this.task = task;
        intake = new Intake(plan.reading().decodedTypes(), output);
        receiver = this.plan.factory().open(task, positions);
    }

    public Receiver.Progress poll(int limit) throws IOException {
        intake.limit(limit);
        try {
            return receiver.poll(intake);
        } finally {
            output.emit(plan.reading().complete(intake.take(), output));
        }
    }

    /** Polls, with a checkpoint whenever one is asked for, until the condition holds. */
    public ReceiverRun until(Predicate<Receiver.Progress> condition) {
        await().atMost(Duration.ofSeconds(40))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .until(() -> {
                    Receiver.Progress progress = poll(Integer.MAX_VALUE);
                    if (progress == Receiver.Progress.SAVE_FIRST) {
                        checkpoint();
                    }
                    return condition.test(progress);
                });
        return this;
    }

    public ReceiverRun finish() {
        return until(Receiver.Progress.FINISHED::equals);
    }

    /** Waits for that many lines in all, and returns them. */
    public List<String> awaitLines(int count) {
        return until(progress -> lines().size() >= count).lines();
    }

    public Map<String, byte[]> checkpoint() throws IOException {
        Map<String, byte[]> positions = Map.copyOf(receiver.positions());
        receiver.committed(positions);
        return positions;
    }

    /** Takes a checkpoint, and goes on from it with a new receiver. */
    public void restart() throws IOException {
        Map<String, byte[]> positions = checkpoint();
        receiver.close();
        receiver = plan.factory().open(task, positions);
    }

    public List<String> lines() {
        return output.rows(plan.reading().schema()).stream()
                .map(row -> row.get(0) + "," + row.get(1))
                .toList();
    }

    public RecordingOutput output() {
        return output;
    }

    public Receiver receiver() {
        return receiver;
    }

    @Override
    public void close() throws IOException {
        receiver.close();
    }
}
