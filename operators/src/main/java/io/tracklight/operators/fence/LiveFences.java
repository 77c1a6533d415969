package io.tracklight.operators.fence;

import static java.util.Objects.requireNonNull;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Rejects;
import io.tracklight.node.StoredVersion;
import io.tracklight.node.TaskContext;
import io.tracklight.operators.fence.source.Fence;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One task's fences: those in force, and the changes that wait for a checkpoint. Every task of a node has the same. */
final class LiveFences {
    private static final int VERSION = 1;

    private final FencedStream stream;
    private final TaskContext task;
    private Revision inForce = Revision.NONE;
    private byte[] pendingLoad = new byte[0];
    private NavigableMap<String, byte[]> pendingEdits = new TreeMap<>();
    private @Nullable Fences fences;

    /** Counts the changes. */
    private int edition;

    /** For each fence that was added or changed while the model ran, in which edition. */
    private Map<String, Integer> changedIn = new TreeMap<>();

    LiveFences(FencedStream stream, TaskContext task) {
        this.stream = stream;
        this.task = task;
    }

    Fences current() {
        if (fences == null) {
            fences = stream.revise(inForce).fences();
        }
        return fences;
    }

    int edition() {
        return edition;
    }

    boolean hasChangedSince(String fenceId, int earlierEdition) {
        return changedIn.getOrDefault(fenceId, 0) > earlierEdition;
    }

    /** Takes the records of a broadcast input. */
    void prepare(String input, Batch batch, Rejects rejects) {
        FenceEdits edits = stream.edits();
        if (edits == null || !edits.input().equals(input)) {
            pendingLoad = (byte[]) requireNonNull(batch.column(0).get(batch.size() - 1));
        } else if (task.taskIndex() == 0) {
            edits.read(batch, pendingEdits, rejects, task::warn);
        } else {
            edits.read(batch, pendingEdits, (same, row, reason, detail) -> {}, warning -> {});
        }
    }

    boolean hasPendingChange() {
        return pendingLoad.length > 0 || !pendingEdits.isEmpty();
    }

    void applyChange() {
        Map<String, Fence> before = new HashMap<>();
        current().all().forEach(fence -> before.put(fence.id(), fence));
        inForce = inForce.then(new Revision(pendingLoad, pendingEdits));
        pendingLoad = new byte[0];
        pendingEdits = new TreeMap<>();
        FencedStream.Revised revised = stream.revise(inForce);
        revised.needless().forEach(inForce.edits()::remove);
        fences = revised.fences();
        edition++;
        int added = 0;
        int changed = 0;
        for (Fence fence : fences.all()) {
            Fence old = before.remove(fence.id());
            if (!fence.equals(old)) {
                changedIn.put(fence.id(), edition);
                added += old == null ? 1 : 0;
                changed += old == null ? 0 : 1;
            }
        }
        before.keySet().forEach(changedIn::remove);
        if (task.taskIndex() == 0 && added + changed + before.size() > 0) {
            task.info("fences: " + added + " added, " + changed + " changed, " + before.size() + " removed, "
                    + fences.all().size() + " in force");
        }
    }

    /** Writes nothing for fences that cannot change. */
    void save(Bytes header) {
        if (stream.isLive()) {
            header.appendInt(VERSION);
            header.appendInt(stream.schema().epsg());
            inForce.write(header);
            new Revision(pendingLoad, pendingEdits).write(header);
            header.appendInt(edition);
            header.appendInt(changedIn.size());
            changedIn.forEach((id, number) -> {
                header.appendText(id);
                header.appendInt(number);
            });
        }
    }

    /** Reads the rest of a header. What came by a way that the model no longer has is dropped. */
    void restore(BytesReader header) {
        if (!header.hasMore() || !stream.isLive()) {
            return;
        }
        int epsg = StoredVersion.check(header, VERSION, "set of fences").readInt();
        if (epsg != stream.schema().epsg()) {
            throw new NodeFailure("the saved fences are in EPSG:" + epsg + ", and the stream is now in EPSG:"
                    + stream.schema().epsg() + ". Put `epsg` back, or start over with --fresh");
        }
        inForce = stillWanted(Revision.read(header));
        Revision pending = stillWanted(Revision.read(header));
        pendingLoad = pending.loaded();
        pendingEdits = pending.edits();
        fences = null;
        edition = header.readInt();
        changedIn = new TreeMap<>();
        for (int left = header.readInt(); left > 0; left--) {
            changedIn.put(header.readText(), header.readInt());
        }
    }

    private Revision stillWanted(Revision saved) {
        return new Revision(
                stream.reloads() ? saved.loaded() : new byte[0],
                stream.edits() != null ? saved.edits() : new TreeMap<>());
    }
}
