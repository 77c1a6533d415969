package io.tracklight.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/**
 * Reads a remote file for a {@link Folder} in few, large requests, and holds no connection between them. Each range
 * starts a little early, because a receiver looks back to see that the file has not been replaced under it.
 */
public final class RangeChannel implements SeekableByteChannel {
    private static final int LOOK_BACK_BYTES = 128 << 10;
    private static final int FIRST_BYTES = 512 << 10;
    private static final int MOST_BYTES = 8 << 20;

    /** The file as it is at each call. */
    @FunctionalInterface
    public interface Ranges {
        /** Fills the array from that offset on, as far as the file reaches, and returns the number of bytes. */
        int read(long offset, byte[] into) throws IOException;
    }

    private final Ranges ranges;
    private final long size;
    private byte[] range = new byte[0];
    private long start;
    private int filled;
    private long position;
    private boolean open = true;

    /** Reads no further than that size. */
    public RangeChannel(long size, Ranges ranges) {
        this.size = size;
        this.ranges = ranges;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        if (position < size && (position < start || position >= start + filled)) {
            fetch();
        }
        if (position >= Math.min(size, start + filled)) {
            return -1;
        }
        int count = (int) Math.min(into.remaining(), start + filled - position);
        into.put(range, (int) (position - start), count);
        position += count;
        return count;
    }

    private void fetch() throws IOException {
        int wanted = position == start + filled ? Math.min(Math.max(FIRST_BYTES, 4 * filled), MOST_BYTES) : FIRST_BYTES;
        start = Math.max(0, position - LOOK_BACK_BYTES);
        int length = (int) Math.min(wanted, size - start);
        if (range.length != length) {
            range = new byte[length];
        }
        filled = 0;
        filled = ranges.read(start, range);
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long newPosition) {
        position = newPosition;
        return this;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public int write(ByteBuffer from) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long newSize) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() {
        open = false;
    }
}
