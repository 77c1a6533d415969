package io.tracklight.runtime;

import io.tracklight.data.Bytes;
import io.tracklight.data.Hash;
import io.tracklight.grouping.KeyGroups;
import io.tracklight.node.Causes;
import io.tracklight.node.Stateful;
import io.tracklight.plan.PlannedNode;
import io.tracklight.runtime.board.Report;
import io.tracklight.state.checkpoint.Checkpoints;
import io.tracklight.state.checkpoint.Part;
import io.tracklight.state.checkpoint.PartWriter;
import io.tracklight.store.Store;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Saves one task's share of a checkpoint, and restores it. */
public final class TaskState {
    private final Task task;
    private final Worker worker;
    private final Checkpoints checkpoints;

    public TaskState(Task task) {
        this.task = task;
        this.worker = task.worker();
        this.checkpoints = new Checkpoints(worker.store());
    }

    /**
     * Writes the state now. Syncing it, the dead letters and {@code alsoSync}, and then reporting, follow in the
     * background.
     *
     * @param state null for a task that has none
     */
    public void save(long attempt, long checkpoint, @Nullable Stateful state, Task.Io alsoSync) {
        task.writeRejections();
        Bytes listed = new Bytes(0);
        Store.Output file;
        try {
            file = state == null || !worker.keepsState() ? null : write(attempt, checkpoint, state, listed);
        } catch (IOException e) {
            unsaved(attempt, checkpoint, e);
            return;
        }
        task.inBackground(attempt, () -> {
            try (file) {
                if (file != null) {
                    file.sync();
                }
                alsoSync.run();
                worker.deadLetters().sync();
            } catch (IOException e) {
                unsaved(attempt, checkpoint, e);
                return;
            }
            task.report(attempt, Report.Kind.SAVED, checkpoint, listed.toArray());
        });
    }

    private Store.Output write(long attempt, long checkpoint, Stateful state, Bytes listed) throws IOException {
        // With the attempt in its name, a task that is late for an earlier one cannot spoil this checkpoint.
        String name = "task-" + task.id() + "-" + attempt;
        Store.Output file = checkpoints.createPart(checkpoint, name);
        PartWriter written;
        try {
            written = PartWriter.write(state, file);
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
        PlannedNode node = task.node();
        new Part(
                        node.name(),
                        node.spec().name(),
                        ModelChanges.keyOf(worker.plan(), node),
                        task.taskIndex(),
                        task.taskCount(),
                        name,
                        written.entries(),
                        written.size(),
                        written.crc())
                .write(listed);
        task.counts().stateEntries = written.entries();
        task.counts().stateBytes = written.size();
        return file;
    }

    private void unsaved(long attempt, long checkpoint, IOException cause) {
        task.warn("cannot save a checkpoint in " + worker.store() + ", and will try again: " + Causes.of(cause));
        task.report(attempt, Report.Kind.UNSAVED, checkpoint, new byte[0]);
    }

    /** Loads the entries whose keys this task owns now. Checkpoint 0 is the empty one. */
    public void restore(long checkpoint, Stateful state) throws IOException {
        if (checkpoint == 0) {
            return;
        }
        int index = task.taskIndex();
        int count = task.taskCount();
        for (Part part : checkpoints.manifest(checkpoint).partsOf(task.nodeName())) {
            if (KeyGroups.overlap(index, count, part.task(), part.tasks())) {
                checkpoints.load(checkpoint, part, header -> {
                    Stateful.Loader loader = state.restore(header);
                    return (key, from, length, value) -> {
                        if (KeyGroups.task(Hash.of(key, from, length), count) == index) {
                            loader.load(key, from, length, value);
                        }
                    };
                });
            }
        }
    }

    /** The positions of all the receiver's tasks. */
    public Map<String, byte[]> positions(long checkpoint) throws IOException {
        return checkpoint == 0 ? Map.of() : checkpoints.positions(checkpoints.manifest(checkpoint), task.nodeName());
    }
}
