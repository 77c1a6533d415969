package io.tracklight.connector.file;

import io.tracklight.data.Bytes;
import io.tracklight.node.Ledger;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/**
 * Notes each file in the ledger before its first record leaves. Event IDs depend on the name that a file was found
 * under and on how many had that name before, which the folder cannot tell after a crash.
 */
final class Sightings {
    /** Among the positions, for the number of the last sighting; no file can have this name. */
    static final String POSITION = "/sightings";

    private final TaskContext task;
    private long last;
    private long committed;

    Sightings(TaskContext task, Map<String, byte[]> positions) {
        this.task = task;
        last = lastIn(positions);
        committed = last;
    }

    private static long lastIn(Map<String, byte[]> positions) {
        byte[] position = positions.get(POSITION);
        return position == null ? 0 : TrackedFile.versioned(position).readLong();
    }

    /** The files that were noted after the restored checkpoint, as they were then and in that order. */
    List<TrackedFile> replay() throws IOException {
        List<TrackedFile> files = task.ledger().entries().entrySet().stream()
                .filter(note -> note.getValue() > last)
                .sorted(Map.Entry.comparingByValue())
                .map(note -> {
                    TrackedFile file = new TrackedFile(Base64.getDecoder().decode(note.getKey()));
                    file.sighted(note.getValue());
                    return file;
                })
                .toList();
        files.forEach(file -> last = file.sighting());
        return files;
    }

    void note(TrackedFile file) throws IOException {
        task.ledger().put(Base64.getEncoder().encodeToString(file.position()), last + 1);
        file.sighted(++last);
    }

    void sync() throws IOException {
        task.ledger().sync();
    }

    void saveTo(Map<String, byte[]> positions) {
        if (last > 0) {
            Bytes out = TrackedFile.versioned();
            out.appendLong(last);
            positions.put(POSITION, out.toArray());
        }
    }

    /** Forgets what the checkpoint before that one knows, since a run may still fall back on it. */
    void committed(Map<String, byte[]> positions) throws IOException {
        Ledger ledger = task.ledger();
        ledger.entries().entrySet().stream()
                .filter(note -> note.getValue() <= committed)
                .map(Map.Entry::getKey)
                .toList()
                .forEach(ledger::forget);
        committed = lastIn(positions);
    }
}
