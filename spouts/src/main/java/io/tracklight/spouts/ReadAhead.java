package io.tracklight.spouts;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.node.StoredVersion;
import io.tracklight.state.StateFolder;
import io.tracklight.store.Store;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;

/**
 * Tells when one attempt of a receiver has passed all that earlier ones read. Those records may have been delivered, so
 * nothing may change how operators work until they have been replayed. For that, a task notes in the store a bound on
 * how many records it has read past the last checkpoint, before it sends them.
 */
final class ReadAhead {
    private static final int VERSION = 1;

    private final Store store;
    private final String folder;
    private final int task;
    private final int tasks;

    /** The bound that earlier attempts left; 0 once it has been passed. */
    private long toReplay;

    private long noted;
    private long read;
    private long readAtMarker;
    private long readAtCommit;
    private boolean passedAtMarker;

    ReadAhead(Store store, String node, int task, int tasks) throws IOException {
        this.store = store;
        this.folder = StateFolder.readAhead(node);
        this.task = task;
        this.tasks = tasks;
        toReplay = bound(store, node);
    }

    /** The most records that the receiver's tasks may have read past the last checkpoint. */
    static long bound(Store store, String node) throws IOException {
        String folder = StateFolder.readAhead(node);
        long bound = 0;
        for (String name : store.list(folder)) {
            try {
                byte[] note = name.matches("\\d+") ? store.get(folder + "/" + name) : new byte[0];
                // A machine that lost power can leave a note empty.
                if (note.length > 0) {
                    bound += StoredVersion.check(new BytesReader(note), VERSION, "reading note")
                            .readLong();
                }
            } catch (NoSuchFileException withdrawn) {
                // Its records are in a checkpoint.
            }
        }
        return bound;
    }

    /** Call it before those records leave. The bound doubles, so that a checkpoint period takes few writes. */
    void note(int records) throws IOException {
        read += records;
        if (read - readAtCommit > noted) {
            write(Math.max(toReplay, 2 * (read - readAtCommit)));
        }
    }

    /**
     * Whether the replay is over.
     *
     * @param drained the receiver has read all that is there
     * @param inOneOrder it reads the same records in the same order each time, so that a count tells how far it is
     */
    boolean isPassed(boolean drained, boolean inOneOrder) {
        if (drained || (inOneOrder && tasks == 1 && read >= toReplay)) {
            toReplay = 0;
        }
        return toReplay == 0;
    }

    /** The model has changed since, so there is no output to repeat. */
    void waive() {
        toReplay = 0;
    }

    void marked() {
        readAtMarker = read;
        passedAtMarker = toReplay == 0;
    }

    /** The last marker's checkpoint has committed. If the replay was over by then, earlier notes are void. */
    void committed() throws IOException {
        readAtCommit = readAtMarker;
        if (passedAtMarker) {
            write(2 * (read - readAtCommit));
            for (String name : task == 0 ? store.list(folder) : List.<String>of()) {
                if (name.matches("\\d+") && Integer.parseInt(name) >= tasks) {
                    store.delete(folder + "/" + name);
                }
            }
        }
    }

    private void write(long bound) throws IOException {
        Bytes note = new Bytes(12);
        note.appendInt(VERSION);
        note.appendLong(bound);
        store.put(folder + "/" + task, note.toArray(), false);
        noted = bound;
    }
}
