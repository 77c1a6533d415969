package io.tracklight.spouts;

import io.tracklight.node.Feed;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Receiver;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.runtime.Task;
import io.tracklight.runtime.Worker;
import io.tracklight.state.StateFolder;
import io.tracklight.state.journal.Journal;
import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A receiver's source as something that can be opened at any checkpoint, through a journal if it cannot rewind itself. */
final class Input implements Closeable {
    /** Room for a few reads, so that two checkpoints can always free some. */
    private static final long SMALLEST_JOURNAL = 1 << 20;

    private final Task task;
    private final ReceiverPlan plan;
    private volatile @Nullable Journal journal;
    private volatile @Nullable Feed feed;
    private boolean intakeStopped;

    Input(Task task, ReceiverPlan plan) {
        this.task = task;
        this.plan = plan;
    }

    /** A feed starts at the first call, when the state is known to be this run's, and lasts through rewinds. */
    Receiver open(Map<String, byte[]> positions) throws IOException {
        if (plan instanceof ReceiverPlan.Rewinding rewinding) {
            if (!task.worker()
                    .store()
                    .list(StateFolder.journal(task.nodeName()))
                    .isEmpty()) {
                throw new NodeFailure("its saved state is that of a source that cannot be read again, such as a pipe."
                        + " Give this run its own state with --name, or start over with --fresh");
            }
            return rewinding.factory().open(task, positions);
        }
        Worker worker = task.worker();
        Journal current = journal;
        if (current == null) {
            current = new Journal(
                    worker.store(),
                    Math.max(SMALLEST_JOURNAL, worker.plan().diskLimits().journal()),
                    task,
                    Clock.systemUTC(),
                    worker.doorbells()::ringSpouts);
            journal = current;
        }
        Receiver reader = current.reader(plan.reading(), positions);
        if (feed == null && !intakeStopped) {
            feed = ((ReceiverPlan.Journalled) plan).factory().start(task, current);
        }
        return reader;
    }

    /** Takes in no more. Returns whether there is a journal, whose reader then finishes at its end. */
    boolean stopIntake() throws IOException {
        Journal current = journal;
        if (!intakeStopped) {
            intakeStopped = true;
            close();
        }
        return current != null;
    }

    /** Takes records in again at the next {@link #open}, after {@link #stopIntake}. */
    void resumeIntake() {
        intakeStopped = false;
        journal = null;
    }

    /** Makes all that has been read so far outlast the machine; for any thread. */
    void sync() throws IOException {
        Journal current = journal;
        if (current != null) {
            current.sync();
        }
    }

    /** No checkpoint before the one with those positions will be restored any more. */
    void forgetBefore(Map<String, byte[]> positions) throws IOException {
        Journal current = journal;
        if (current != null) {
            current.trim(positions);
        }
    }

    boolean needsCheckpoint(Receiver reader) {
        Journal current = journal;
        return current != null && current.needsCheckpoint(reader);
    }

    @Override
    public void close() throws IOException {
        Feed running = feed;
        feed = null;
        try (Journal closing = journal) {
            if (running != null) {
                running.close();
            }
        }
    }
}
