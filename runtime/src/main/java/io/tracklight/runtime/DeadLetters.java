package io.tracklight.runtime;

import static java.util.Objects.requireNonNull;

import io.tracklight.data.Bytes;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One worker's file of rejected records, made at the first rejection. Safe for any thread. */
final class DeadLetters implements Closeable {
    private final Path path;
    private final long limit;
    private @Nullable FileOutputStream out;
    private @Nullable Object fileKey;
    private long size;
    private boolean unsynced;

    /** The file has reached its limit. */
    static final class Full extends IOException {
        Full(long limit) {
            super("the file has reached its limit of " + limit
                    + " bytes; move it away, or raise `tracklight.maxDeadLettersSize`");
        }
    }

    DeadLetters(Path path, long limit) {
        this.limit = limit;
        this.path = path;
    }

    Path path() {
        return path;
    }

    /** Writes whole lines. After a failure the same lines can be written again. */
    synchronized void write(Bytes lines) throws IOException {
        try {
            if (out != null && isGone()) {
                out.getFD().sync();
                close();
            }
            if (out == null) {
                out = open();
            }
            if (size >= limit && Files.isRegularFile(path)) {
                sync();
                throw new Full(limit);
            }
            unsynced = true;
            out.write(lines.array(), 0, lines.size());
            size += lines.size();
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    private FileOutputStream open() throws IOException {
        Files.createDirectories(requireNonNull(path.toAbsolutePath().getParent()));
        if (Files.isRegularFile(path)) {
            cutUnfinishedLine();
        }
        size = path.toFile().length();
        FileOutputStream opened = new FileOutputStream(path.toFile(), true);
        fileKey = keyOfPath();
        return opened;
    }

    /** Whether the open file has been moved or removed, so that nobody would find what is written to it. */
    private boolean isGone() {
        return !Objects.equals(fileKey, keyOfPath());
    }

    private @Nullable Object keyOfPath() {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
        } catch (IOException absent) {
            return null;
        }
    }

    /** Its record is written again: by the retry, or by the replay after a crash. */
    private void cutUnfinishedLine() throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            long end = file.length();
            for (; end > 0; end--) {
                file.seek(end - 1);
                if (file.read() == '\n') {
                    break;
                }
            }
            if (end < file.length()) {
                file.setLength(end);
            }
        }
    }

    synchronized void sync() throws IOException {
        if (unsynced && Files.isRegularFile(path)) {
            if (out == null) {
                out = open();
            }
            out.getFD().sync();
        }
        unsynced = false;
    }

    @Override
    public synchronized void close() throws IOException {
        FileOutputStream open = out;
        out = null;
        if (open != null) {
            open.close();
        }
    }
}
