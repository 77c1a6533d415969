package io.tracklight.connector.file;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.tracklight.data.Batch;
import io.tracklight.node.Causes;
import io.tracklight.node.Encoder;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import io.tracklight.node.TaskContext;
import io.tracklight.store.Folder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The one writer of an ordinary file. Each batch is in the file whole, or not at all. */
final class FileAppender implements Sender {
    /**
     * The writing node of each file in this process. The system's lock cannot tell them apart, and would be given up
     * if a second one so much as closed the file.
     */
    private static final Map<Path, String> WRITERS = new ConcurrentHashMap<>();

    private static final String CURE = "; a file has one writer, so give each its own `filePath`";

    private static final Set<String> LASTING_REASONS =
            Set.of("Read-only file system", "Not a directory", "File name too long");

    private final Path path;
    private final Encoder encoder;
    private final Deque<Closeable> held = new ArrayDeque<>();
    private final FileChannel file;
    private final FileChannel end;
    private final WriteNote note;
    private final long key;
    private boolean lacksLineEnd;
    private boolean torn;

    FileAppender(Path given, Encoder encoder, TaskContext task) throws IOException {
        this.encoder = encoder;
        boolean opened = false;
        try {
            path = create(given);
            String other = WRITERS.putIfAbsent(path, task.nodeName());
            if (other != null) {
                throw new NodeFailure("node " + other + " writes " + given + " already" + CURE);
            }
            held.push(() -> WRITERS.remove(path));
            file = hold(FileChannel.open(path, READ, WRITE));
            if (file.tryLock() == null) {
                throw new NodeFailure("another run writes " + given + " already" + CURE);
            }
            key = LocalFolder.key(Files.readAttributes(path, BasicFileAttributes.class));
            end = hold(FileChannel.open(path, APPEND));
            note = hold(WriteNote.takeOver(path, file, task));
            lacksLineEnd = !WriteNote.endsWithLineEnd(file);
            opened = true;
        } catch (OverlappingFileLockException e) {
            throw new NodeFailure("this run writes " + given + " already" + CURE, e);
        } catch (IOException e) {
            String message = "cannot write " + given + ": " + Causes.of(e);
            if (isLasting(e)) {
                throw new NodeFailure(message, e);
            }
            throw new IOException(message, e);
        } finally {
            if (!opened) {
                release(held);
            }
        }
    }

    /** Unlike a full disk or a share that is away, these do not pass by themselves. */
    private static boolean isLasting(IOException failure) {
        return failure instanceof AccessDeniedException
                || failure instanceof FileAlreadyExistsException
                || failure instanceof NoSuchFileException
                || (failure instanceof FileSystemException refused
                        && LASTING_REASONS.contains(String.valueOf(refused.getReason())));
    }

    private static Path create(Path path) throws IOException {
        if (!Files.exists(path)) {
            Path folder = LocalFolder.around(path).path();
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            FileChannel.open(path, CREATE, WRITE).close();
        }
        return path.toRealPath();
    }

    private <T extends Closeable> T hold(T resource) {
        held.push(resource);
        return resource;
    }

    private static void release(Deque<Closeable> resources) throws IOException {
        if (!resources.isEmpty()) {
            try {
                resources.pop().close();
            } finally {
                release(resources);
            }
        }
    }

    /** Whether the file has been moved or removed since it was opened. */
    boolean isGone() throws IOException {
        Folder.Entry now = LocalFolder.around(path).find(String.valueOf(path.getFileName()));
        return now == null || now.key() != key;
    }

    @Override
    public void send(Batch batch, Rejects rejects) throws IOException {
        if (batch.size() == 0) {
            return;
        }
        Encoder.Encoded records = encoder.encode(batch);
        try {
            if (file.size() == 0) {
                byte[] preamble = encoder.preamble();
                append(preamble, preamble.length);
            } else if (lacksLineEnd) {
                int length = records.lineEndLength();
                append(Arrays.copyOfRange(records.bytes(), records.length() - length, records.length()), length);
            }
            lacksLineEnd = false;
            append(records.bytes(), records.length());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void append(byte[] bytes, int length) throws IOException {
        long start = file.size();
        note.announce(start, bytes, length);
        torn = true;
        try {
            for (ByteBuffer rest = ByteBuffer.wrap(bytes, 0, length); rest.hasRemaining(); ) {
                end.write(rest);
            }
        } catch (IOException e) {
            try {
                file.truncate(start);
                torn = false;
            } catch (IOException leftToTheNextWriter) {
                e.addSuppressed(leftToTheNextWriter);
            }
            throw e;
        }
        torn = false;
    }

    @Override
    public void sync(Rejects rejects) throws IOException {
        try {
            // An earlier appender of this run may have left bytes that are not on disk yet.
            file.force(false);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private IOException failure(IOException cause) {
        return new IOException("cannot write " + path + ": " + Causes.of(cause), cause);
    }

    @Override
    public void close() throws IOException {
        try {
            if (!torn && !held.isEmpty()) {
                note.withdraw();
            }
        } finally {
            release(held);
        }
    }
}
