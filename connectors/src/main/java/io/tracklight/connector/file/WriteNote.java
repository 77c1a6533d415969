package io.tracklight.connector.file;

import io.tracklight.node.TaskContext;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * A hidden file beside an output file, there only while that is written, which says what is being appended. After a
 * crash it tells a sender's torn write from a last line that somebody else left without its line end.
 */
final class WriteNote implements Closeable {
    private static final long VERSION = 1;
    private static final int SAMPLE_BYTES = 64;
    private static final int NOTE_BYTES = 4 * Long.BYTES + SAMPLE_BYTES;
    private static final int LONGEST_LINE = 64 * 1024 * 1024;

    private final Path path;
    private final @Nullable FileChannel channel;
    private final ByteBuffer note = ByteBuffer.allocate(NOTE_BYTES);

    private WriteNote(Path path, @Nullable FileChannel channel) {
        this.path = path;
        this.channel = channel;
    }

    /** Mends what the last writer of the locked file left unfinished, and starts this writer's note. */
    static WriteNote takeOver(Path target, FileChannel file, TaskContext task) throws IOException {
        Path path = target.resolveSibling("." + target.getFileName() + ".writing");
        if (Files.exists(path)) {
            mend(ByteBuffer.wrap(Files.readAllBytes(path)), target, file, task);
        }
        try {
            return new WriteNote(path, FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE));
        } catch (AccessDeniedException e) {
            task.warn("cannot create " + path + ", so a line that a crash tears will stay in " + target);
            return new WriteNote(path, null);
        }
    }

    private static void mend(ByteBuffer note, Path target, FileChannel file, TaskContext task) throws IOException {
        if (note.limit() != NOTE_BYTES || note.getLong() != VERSION) {
            return;
        }
        long start = note.getLong();
        long end = note.getLong();
        int sampled = (int) Math.min(note.getLong(), file.size() - start);
        if (sampled <= 0 || !read(file, start, sampled).equals(note.limit(note.position() + sampled))) {
            return;
        }
        if (file.size() < end) {
            file.truncate(start);
            task.info("removed an unfinished write from the end of " + target);
        } else if (!endsWithLineEnd(file)) {
            // After a power cut the note can lag behind the file, so this line may be anybody's.
            int length = (int) Math.min(file.size() - end, LONGEST_LINE);
            byte[] rest = read(file, file.size() - length, length).array();
            int lineStart = length;
            while (lineStart > 0 && rest[lineStart - 1] != '\n') {
                lineStart--;
            }
            Path kept = target.resolveSibling("." + target.getFileName() + ".unfinished");
            try (OutputStream out = Files.newOutputStream(kept, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
                out.write(rest, lineStart, length - lineStart);
                out.write('\n');
            }
            file.truncate(file.size() - length + lineStart);
            task.warn("moved the unfinished last line of " + target + " to " + kept);
        }
    }

    /** True for an empty file too. */
    static boolean endsWithLineEnd(FileChannel file) throws IOException {
        int length = (int) Math.min(file.size(), 4);
        ByteBuffer last = read(file, file.size() - length, length);
        // UTF-16 and UTF-32 may put zeros after the line feed.
        while (length > 1 && last.get(length - 1) == 0) {
            length--;
        }
        return length == 0 || last.get(length - 1) == '\n';
    }

    private static ByteBuffer read(FileChannel file, long position, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        while (bytes.hasRemaining()) {
            if (file.read(bytes, position + bytes.position()) < 0) {
                throw new EOFException("something else is shortening the file");
            }
        }
        return bytes.flip();
    }

    /** Notes that these bytes are about to be written at that position. */
    void announce(long position, byte[] bytes, int length) throws IOException {
        int sampled = Math.min(length, SAMPLE_BYTES);
        note.clear()
                .putLong(VERSION)
                .putLong(position)
                .putLong(position + length)
                .putLong(sampled);
        note.put(bytes, 0, sampled).clear();
        while (channel != null && note.hasRemaining()) {
            channel.write(note, note.position());
        }
    }

    /** The file ends in a whole line, so there is nothing to tell the next writer. */
    void withdraw() throws IOException {
        if (channel != null) {
            Files.deleteIfExists(path);
        }
    }

    @Override
    public void close() throws IOException {
        if (channel != null) {
            channel.close();
        }
    }
}
