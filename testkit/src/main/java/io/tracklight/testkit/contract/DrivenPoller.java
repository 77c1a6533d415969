package io.tracklight.testkit.contract;

import io.tracklight.node.Backoff;
import io.tracklight.node.Causes;
import io.tracklight.node.Intake;
import io.tracklight.node.Receiver;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.TaskContext;
import io.tracklight.testkit.RecordingOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Polls a receiver that can rewind, with a checkpoint every few batches. */
final class DrivenPoller implements DrivenReceiver {
    private static final int POLLS_PER_CHECKPOINT = 4;
    private static final long IDLE_MILLIS = 5;

    private final ReceiverPlan.Rewinding plan;
    private final TaskContext task;
    private final Harvest harvest;
    private Map<String, byte[]> positions = Map.of();
    private @Nullable FutureTask<?> polling;
    private volatile boolean held;
    private volatile boolean stopping;
    private volatile boolean crashing;
    private volatile boolean finished;

    DrivenPoller(ReceiverPlan.Rewinding plan, TaskContext task) {
        this.plan = plan;
        this.task = task;
        harvest = new Harvest(plan.reading());
    }

    @Override
    public DrivenReceiver start() {
        stopping = false;
        crashing = false;
        finished = false;
        polling = new FutureTask<>(() -> {
            try (Receiver receiver = plan.factory().open(task, positions)) {
                pollUntilStopped(receiver);
            }
            return null;
        });
        Thread thread = new Thread(polling, "driven-receiver");
        thread.setDaemon(true);
        thread.start();
        return this;
    }

    private void pollUntilStopped(Receiver receiver) throws InterruptedException {
        Intake intake = harvest.newIntake();
        Backoff backoff = new Backoff();
        for (int polls = 1; !stopping; polls++) {
            try {
                Receiver.Progress progress = held || finished ? Receiver.Progress.IDLE : poll(receiver, intake);
                if (progress == Receiver.Progress.SAVE_FIRST || polls % POLLS_PER_CHECKPOINT == 0) {
                    checkpoint(receiver);
                }
                if (progress == Receiver.Progress.FINISHED) {
                    finished = true;
                } else if (progress == Receiver.Progress.IDLE) {
                    Thread.sleep(IDLE_MILLIS);
                }
                backoff.reset();
            } catch (IOException e) {
                task.warn(Causes.of(e));
                Thread.sleep(backoff.nextMillis());
            }
        }
        if (!crashing) {
            checkpoint(receiver);
        }
    }

    private Receiver.Progress poll(Receiver receiver, Intake intake) throws IOException {
        intake.takenInAt(System.currentTimeMillis());
        try {
            return receiver.poll(intake);
        } finally {
            harvest.take(intake);
        }
    }

    private void checkpoint(Receiver receiver) {
        positions = Map.copyOf(receiver.positions());
        harvest.makeSafe();
        try {
            receiver.committed(positions);
        } catch (IOException e) {
            task.warn(Causes.of(e));
        }
    }

    @Override
    public void hold(boolean isHeld) {
        held = isHeld;
    }

    @Override
    public void crash() {
        crashing = true;
        close();
        harvest.forgetUnsafe();
    }

    @Override
    public boolean isFinished() {
        return finished;
    }

    @Override
    public List<String> lines() {
        if (polling != null && polling.isDone()) {
            close();
        }
        return harvest.lines();
    }

    @Override
    public List<RecordingOutput.Rejected> rejected() {
        return harvest.rejected();
    }

    @Override
    public void close() {
        stopping = true;
        try {
            if (polling != null) {
                polling.get(Script.PATIENCE.toSeconds(), TimeUnit.SECONDS);
            }
        } catch (ExecutionException | TimeoutException | InterruptedException e) {
            throw new IllegalStateException("the receiver failed, or does not stop", e);
        }
    }
}
