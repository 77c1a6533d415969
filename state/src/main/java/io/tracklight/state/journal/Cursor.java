package io.tracklight.state.journal;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.node.NodeFailure;
import io.tracklight.state.StoredFormat;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads a journal's entries in order, across its segments. */
final class Cursor implements Closeable {
    private static final int READ_BYTES = 256 * 1024;

    /** Takes the rest of a segment from an entry that fails its checksum. */
    @FunctionalInterface
    interface DamageHandler {
        void skipped(long segment, long offset, byte[] bytes, int from, int length);
    }

    private final Journal journal;
    private final Bytes buffer = new Bytes(1024);
    private long segment;
    /** Of the next entry, in the segment and in the buffer. */
    private long offset;

    private int at;

    /** The segment's length at the last look. It ends with a whole write. */
    private long readable;

    private @Nullable InputStream in;

    /** Segment 0 is before the first. */
    Cursor(Journal journal, long segment, long offset) {
        this.journal = journal;
        this.segment = segment;
        this.offset = offset;
        if (segment > 0 && journal.segments().getOrDefault(segment, -1L) < offset) {
            throw new NodeFailure("the journal segment " + journal.describe(segment) + " is missing or cut short, and "
                    + "the checkpoint needs it. Put back a copy, or start over with --fresh");
        }
    }

    long segment() {
        return segment;
    }

    long offset() {
        return offset;
    }

    /** The bytes still to be read. */
    long lag() {
        return journal.segments().tailMap(segment).values().stream()
                        .mapToLong(Long::longValue)
                        .sum()
                - offset;
    }

    /** The next entry, valid until the next call; null if there is none yet. */
    @Nullable
    Entry next(DamageHandler damage) throws IOException {
        while (offset < readable || findMore()) {
            Entry entry = read(readable - offset, damage);
            if (entry != null) {
                return entry;
            }
        }
        return null;
    }

    /** Asks the journal how far it can be read now, and passes the segments that are over. */
    private boolean findMore() throws IOException {
        while (true) {
            // In this order: the length is final only if a later segment was there before it was read.
            Long later = journal.segments().higherKey(segment);
            readable = journal.safeLength(segment, offset);
            if (readable > offset) {
                return true;
            } else if (later == null || journal.segments().getOrDefault(segment, 0L) > offset) {
                return false;
            }
            close();
            segment = later;
            offset = readable = 0;
        }
    }

    /** Takes the next thing in this segment: an entry, its format, or its torn or damaged rest. */
    private @Nullable Entry read(long left, DamageHandler damage) throws IOException {
        if (left < Entry.FRAME_BYTES) {
            return skipRest(left);
        }
        fill(Entry.FRAME_BYTES, left);
        if (offset == 0) {
            if (Entry.FORMAT.read(new BytesReader(buffer.array(), at, StoredFormat.LENGTH))) {
                advance(StoredFormat.LENGTH);
                return null;
            }
        } else {
            long length = Entry.FRAME_BYTES + (long) Bytes.intAt(buffer.array(), at);
            if (length >= Entry.FRAME_BYTES + Entry.HEAD_BYTES && length <= left) {
                fill((int) length, left);
                Entry entry = Entry.read(buffer.array(), at);
                if (entry != null) {
                    advance((int) length);
                    return entry;
                }
            }
        }
        fill((int) left, left);
        damage.skipped(segment, offset, buffer.array(), at, (int) left);
        return skipRest(left);
    }

    private @Nullable Entry skipRest(long left) throws IOException {
        close();
        offset += left;
        return null;
    }

    private void advance(int count) {
        at += count;
        offset += count;
    }

    /** Has at least {@code needed} bytes in the buffer, and never reads past what is known to be written. */
    private void fill(int needed, long left) throws IOException {
        int held = buffer.size() - at;
        if (held >= needed) {
            return;
        }
        System.arraycopy(buffer.array(), at, buffer.array(), 0, held);
        buffer.resize(held);
        at = 0;
        int wanted = (int) Math.min(left, Math.max(needed, READ_BYTES)) - held;
        try {
            if (in == null) {
                in = journal.read(segment, offset + held);
            }
            if (in.readNBytes(buffer.reserve(wanted), held, wanted) < wanted) {
                throw new EOFException(journal.describe(segment) + " has been cut short");
            }
        } catch (IOException e) {
            close();
            throw e;
        }
        buffer.resize(held + wanted);
    }

    @Override
    public void close() throws IOException {
        InputStream open = in;
        in = null;
        buffer.resize(0);
        at = 0;
        if (open != null) {
            open.close();
        }
    }
}
