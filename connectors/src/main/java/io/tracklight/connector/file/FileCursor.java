package io.tracklight.connector.file;

import io.tracklight.data.Hash;
import io.tracklight.store.Folder;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Reads the content of one plain or gzip file from a known place on, and keeps the fingerprint of what it has passed. */
final class FileCursor implements Closeable {
    private static final int HEAD_BYTES = 4096;
    private static final int TAIL_BYTES = 256;
    private static final short GZIP_MAGIC = 0x1f8b;

    private final SeekableByteChannel file;
    private final byte[] head = new byte[HEAD_BYTES];
    /** Filled from its end. */
    private final byte[] tail = new byte[TAIL_BYTES];

    private boolean gzip;
    private @Nullable InputStream unpacked;
    private long offset;

    private FileCursor(SeekableByteChannel file) {
        this.file = file;
    }

    /** A cursor just after the part that was read, or null if the file is gone or does not start with that part. */
    private static @Nullable FileCursor open(Folder folder, String name, Fingerprint read) throws IOException {
        FileCursor cursor;
        try {
            cursor = new FileCursor(folder.open(name));
        } catch (NoSuchFileException e) {
            return null;
        }
        boolean matches = false;
        try {
            matches = cursor.passOver(read.length()) && cursor.fingerprint().equals(read);
            return matches ? cursor : null;
        } catch (EOFException | ZipException e) {
            return null;
        } finally {
            if (!matches) {
                cursor.close();
            }
        }
    }

    /** A cursor at the first byte that has not been read, or null if the file is not under its name any more. */
    static @Nullable FileCursor open(Folder folder, TrackedFile file) throws IOException {
        FileCursor cursor = open(folder, file.entry().name(), file.known());
        if (cursor != null && file.read().length() < file.known().length()) {
            cursor.offset = 0;
            cursor.unpacked = null;
            cursor.file.position(0);
        }
        return cursor;
    }

    /** The fingerprint of a file's first bytes; that of nothing if they cannot be had now. */
    static Fingerprint startOf(Folder folder, Folder.Entry entry) {
        try (FileCursor cursor = open(folder, entry.name(), Fingerprint.NOTHING)) {
            return cursor == null || cursor.read(new byte[HEAD_BYTES], entry.size()) <= 0
                    ? Fingerprint.NOTHING
                    : cursor.fingerprint();
        } catch (IOException toldWhenItIsRead) {
            return Fingerprint.NOTHING;
        }
    }

    static boolean startsWith(Folder folder, String name, Fingerprint read) throws IOException {
        try (FileCursor cursor = open(folder, name, read)) {
            return cursor != null;
        }
    }

    private boolean passOver(long length) throws IOException {
        ByteBuffer magic = ByteBuffer.allocate(2);
        gzip = readAt(0, magic) && magic.getShort(0) == GZIP_MAGIC;
        file.position(0);
        offset = length;
        if (length == 0) {
            return true;
        }
        int tailStart = TAIL_BYTES - tailLength();
        if (!gzip) {
            return readAt(0, ByteBuffer.wrap(head, 0, headLength()))
                    && readAt(length - tailLength(), ByteBuffer.wrap(tail, tailStart, tailLength()));
        }
        int found = unpacked().readNBytes(head, 0, headLength());
        unpacked().skipNBytes(length - headLength() - tailLength());
        return found + unpacked().readNBytes(tail, tailStart, tailLength()) == headLength() + tailLength();
    }

    private boolean readAt(long position, ByteBuffer into) throws IOException {
        file.position(position);
        while (into.hasRemaining()) {
            if (file.read(into) < 0) {
                return false;
            }
        }
        return true;
    }

    private InputStream unpacked() throws IOException {
        if (unpacked == null) {
            unpacked = new GZIPInputStream(Channels.newInputStream(file), 32 * 1024);
        }
        return unpacked;
    }

    /**
     * Reads on into the start of the array. A gzip file that is unfinished gives an {@link EOFException}, and a damaged
     * one a {@link ZipException}.
     *
     * @param size where a plain file ends for now
     * @return the number of bytes; 0 at the end; -1 if the file was cut or overwritten meanwhile
     */
    int read(byte[] into, long size) throws IOException {
        int count = gzip ? Math.max(0, unpacked().read(into)) : readPlain(into, size);
        if (count > 0) {
            if (offset < HEAD_BYTES) {
                System.arraycopy(into, 0, head, (int) offset, Math.min(count, HEAD_BYTES - (int) offset));
            }
            int last = Math.min(count, TAIL_BYTES);
            System.arraycopy(tail, last, tail, 0, TAIL_BYTES - last);
            System.arraycopy(into, count - last, tail, TAIL_BYTES - last, last);
            offset += count;
        }
        return count;
    }

    private int readPlain(byte[] into, long size) throws IOException {
        int count = (int) Math.min(into.length, size - offset);
        if (count <= 0) {
            return 0;
        }
        // The bytes before the new ones are checked afterwards, so that no rewrite can slip in between.
        byte[] before = new byte[tailLength()];
        boolean same = readAt(offset, ByteBuffer.wrap(into, 0, count))
                && readAt(offset - before.length, ByteBuffer.wrap(before))
                && Arrays.equals(before, 0, before.length, tail, TAIL_BYTES - before.length, TAIL_BYTES);
        return same ? count : -1;
    }

    boolean isWithinALine() {
        byte last = tail[TAIL_BYTES - 1];
        return last != '\n' && last != '\r' && last != 0;
    }

    boolean isGzip() {
        return gzip;
    }

    /** How far into the stored bytes it is, packed or not. */
    long storedOffset() {
        try {
            return gzip ? file.position() : offset;
        } catch (IOException e) {
            return 0;
        }
    }

    Fingerprint fingerprint() {
        return new Fingerprint(
                offset, Hash.of(head, 0, headLength()), Hash.of(tail, TAIL_BYTES - tailLength(), tailLength()));
    }

    private int headLength() {
        return (int) Math.min(offset, HEAD_BYTES);
    }

    private int tailLength() {
        return (int) Math.min(offset - headLength(), TAIL_BYTES);
    }

    @Override
    public void close() throws IOException {
        (unpacked == null ? file : unpacked).close();
    }
}
