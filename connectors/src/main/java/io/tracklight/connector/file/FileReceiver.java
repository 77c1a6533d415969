package io.tracklight.connector.file;

import io.tracklight.connector.file.TrackedFile.Stage;
import io.tracklight.data.Source;
import io.tracklight.node.Causes;
import io.tracklight.node.Intake;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Reading;
import io.tracklight.node.Receiver;
import io.tracklight.node.StreamDecoder;
import io.tracklight.node.TaskContext;
import io.tracklight.store.Folder;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Reads watched files one after another, each as far as it reached at the last look, and then looks again. */
public final class FileReceiver implements Receiver {
    /** Looks are spaced so that they take this small a share of the time, however many files there are. */
    private static final int IDLE_PER_LOOK = 100;

    /** While files come and go, looks may take more of it. */
    private static final int IDLE_PER_LOOK_AFTER_CHANGE = 5;

    private static final long LONGEST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(10);

    private static final long SETTLED_MILLIS = 2000;
    private static final long UNENDED_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final Folder folder;
    private final Reading reading;
    private final TaskContext task;
    private final FileTracker tracker;
    private final Deque<TrackedFile> due = new ArrayDeque<>();
    /** Since when each file has ended within a line. */
    private final Map<TrackedFile, Long> unendedNanos = new HashMap<>();

    private final byte[] chunk = new byte[64 * 1024];
    private @Nullable Turn turn;
    private boolean mustLook = true;
    private long stamp;
    private long lookedNanos;
    private long costNanos;
    private long lookNanos;
    private long totalBytes;
    private long dueBytes;

    /** The reading of one file. A file that is gone has no cursor. */
    private static final class Turn {
        final TrackedFile file;
        final StreamDecoder decoder;
        final @Nullable FileCursor cursor;
        /** Set once all bytes are fed: what the file is when the decoder has run dry. */
        @Nullable
        Stage outcome;

        Turn(TrackedFile file, StreamDecoder decoder, @Nullable FileCursor cursor) {
            this.file = file;
            this.decoder = decoder;
            this.cursor = cursor;
        }

        void save(Stage stage) {
            file.advance(cursor == null ? file.read() : cursor.fingerprint(), decoder.save(), stage);
        }
    }

    public FileReceiver(Watched watched, Reading reading, TaskContext task, Map<String, byte[]> positions) {
        this.folder = watched.folder();
        this.reading = reading;
        this.task = task;
        this.tracker = new FileTracker(watched, task, positions);
    }

    @Override
    public Progress poll(Intake intake) throws IOException {
        try {
            return read(intake);
        } catch (IOException e) {
            close();
            lookAgain();
            if (task.once() && e instanceof FileSystemException) {
                throw new NodeFailure("cannot read " + Causes.of(e), e);
            }
            throw new IOException("cannot read " + Causes.of(e), e);
        }
    }

    private Progress read(Intake intake) throws IOException {
        boolean looked = false;
        while (!intake.isFull()) {
            if (turn != null) {
                step(turn, intake);
            } else if (!due.isEmpty()) {
                begin(due.remove());
            } else if (looked && mustLook) {
                return Progress.MORE;
            } else if (mustLook || (!looked && !task.once() && isTimeToLook())) {
                look();
                looked = true;
            } else {
                return task.once() ? Progress.FINISHED : Progress.IDLE;
            }
        }
        return Progress.MORE;
    }

    private boolean isTimeToLook() {
        long waited = System.nanoTime() - lookedNanos;
        return waited >= Math.min(IDLE_PER_LOOK * costNanos, LONGEST_PAUSE_NANOS)
                || (waited >= IDLE_PER_LOOK_AFTER_CHANGE * costNanos && folder.stamp() != stamp);
    }

    private void look() throws IOException {
        long start = System.nanoTime();
        stamp = folder.stamp();
        due.addAll(tracker.scan());
        mustLook = false;
        due.forEach(unendedNanos::remove);
        tellOfUnendedLines(start);
        long end = System.nanoTime();
        // The lesser of two, since one look can be slow for reasons that have nothing to do with the folder.
        costNanos = Math.min(lookNanos, end - start);
        lookedNanos = end;
        lookNanos = end - start;
        totalBytes =
                tracker.files().stream().mapToLong(file -> file.entry().size()).sum();
        dueBytes = due.stream().mapToLong(FileReceiver::unread).sum();
    }

    private void tellOfUnendedLines(long now) {
        for (TrackedFile file : List.copyOf(unendedNanos.keySet())) {
            if (now - unendedNanos.getOrDefault(file, now) > UNENDED_NANOS) {
                unendedNanos.remove(file);
                task.info(folder.describe(file.entry().name())
                        + " has no line end after its last line; a record there may be waiting for one");
            }
        }
    }

    private static long unread(TrackedFile file) {
        return Math.max(0, file.entry().size() - file.read().length());
    }

    private void lookAgain() {
        due.clear();
        mustLook = true;
    }

    private void begin(TrackedFile file) throws IOException {
        dueBytes -= unread(file);
        if (tracker.isLost(file)) {
            turn = new Turn(file, decoderOf(file), null);
            return;
        }
        tracker.sight(file, due);
        FileCursor cursor;
        try {
            cursor = FileCursor.open(folder, file);
        } catch (AccessDeniedException e) {
            if (task.once()) {
                throw e;
            }
            // The other files go on, and this one is tried again after each look.
            task.warn("cannot read " + Causes.of(e));
            return;
        }
        if (cursor == null) {
            tracker.lose(file);
            lookAgain();
        } else {
            turn = new Turn(file, decoderOf(file), cursor);
        }
    }

    private StreamDecoder decoderOf(TrackedFile file) {
        return reading.stream(file.source(task.nodeName()), file.decoder());
    }

    private void step(Turn current, Intake intake) throws IOException {
        if (current.decoder.drain(intake)) {
            return;
        }
        if (current.outcome != null) {
            endTurn(current, current.outcome);
            tracker.forget(current.file);
        } else if (current.cursor == null) {
            end(current, false);
        } else {
            feed(current, current.cursor, intake);
        }
    }

    private void feed(Turn current, FileCursor cursor, Intake intake) throws IOException {
        int count;
        try {
            count = cursor.read(chunk, current.file.entry().size());
        } catch (EOFException unfinished) {
            if (task.once()) {
                rejectRest(current, "it is cut short", intake);
            } else {
                current.outcome = Stage.CAUGHT_UP;
            }
            return;
        } catch (ZipException damaged) {
            rejectRest(current, Causes.of(damaged), intake);
            return;
        }
        if (count > 0) {
            current.decoder.feed(chunk, 0, count);
        } else if (count < 0) {
            endTurn(current, Stage.READING);
            tracker.lose(current.file);
            lookAgain();
        } else if (task.once() || cursor.isGzip()) {
            end(current, true);
        } else if (reading.takesFilesWhole()) {
            // Nothing marks the end of such a file, so it counts as finished once it has been left alone.
            if (Math.abs(System.currentTimeMillis() - current.file.entry().modifiedMillis()) >= SETTLED_MILLIS) {
                end(current, true);
            } else {
                current.outcome = Stage.READING;
            }
        } else {
            if (cursor.isWithinALine()) {
                unendedNanos.put(current.file, System.nanoTime());
            }
            current.outcome = Stage.CAUGHT_UP;
        }
    }

    private void rejectRest(Turn current, String cause, Intake intake) {
        String path = folder.describe(current.file.entry().name());
        task.warn("cannot unpack all of " + path + ": " + cause);
        Source source = current.file.source(task.nodeName());
        intake.reject(source, 0, 0, chunk, 0, 0, "the rest of a gzip file cannot be unpacked", path + ": " + cause);
        end(current, false);
    }

    private static void end(Turn current, boolean clean) {
        current.decoder.end(clean);
        current.outcome = Stage.ENDED;
    }

    private void endTurn(Turn current, Stage stage) throws IOException {
        current.save(stage);
        turn = null;
        if (current.cursor != null) {
            current.cursor.close();
        }
    }

    @Override
    public Map<String, byte[]> positions() {
        if (turn != null) {
            turn.save(Stage.READING);
        }
        return tracker.positions();
    }

    @Override
    public void committed(Map<String, byte[]> positions) throws IOException {
        tracker.committed(positions);
    }

    @Override
    public double progress() {
        return totalBytes == 0 ? Double.NaN : Math.max(0, 1 - (double) lag() / totalBytes);
    }

    @Override
    public long lag() {
        return turn == null || turn.cursor == null
                ? dueBytes
                : dueBytes + Math.max(0, turn.file.entry().size() - turn.cursor.storedOffset());
    }

    @Override
    public Map<String, String> describePositions() {
        Map<String, String> words = new TreeMap<>();
        tracker.files()
                .forEach(file -> words.put(file.entry().name(), file.read().length() + " bytes read"));
        return words;
    }

    @Override
    public void close() throws IOException {
        if (turn != null) {
            endTurn(turn, Stage.READING);
        }
    }
}
