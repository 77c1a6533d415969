package io.tracklight.store;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Reads a remote file for a {@link Folder} in few, large requests, and holds no connection between them. Each range
 * starts a little early, because a receiver looks back to see that the file has not been replaced under it. While a
 * file is read in order, another thread fetches the next range.
 */
public final class RangeChannel implements SeekableByteChannel {
    private static final int LOOK_BACK_BYTES = 128 << 10;
    private static final int FIRST_BYTES = 512 << 10;
    private static final int MOST_BYTES = 8 << 20;

    /** The file as it is at each call, from any thread. */
    @FunctionalInterface
    public interface Ranges {
        /** Fills the array from that offset on, as far as the file reaches, and returns the number of bytes. */
        int read(long offset, byte[] into) throws IOException;

        /**
         * Fills the array from {@code at} on, if the file is provably the one that was opened. Then nothing need be
         * fetched twice, and requests keep to the bounds of the parts in which an object store holds the file.
         *
         * @return false if there is no proof
         */
        default boolean readIfUnchanged(long offset, byte[] into, int at) throws IOException {
            return false;
        }
    }

    private record Range(long start, byte[] bytes, int filled) {
        static final Range NONE = new Range(0, new byte[0], 0);

        long end() {
            return start + filled;
        }
    }

    private final Ranges ranges;
    private final long size;
    private Range range = Range.NONE;

    /** What follows {@link #range}. */
    private @Nullable Future<Range> ahead;

    private long position;
    private boolean open = true;

    /** Reads no further than that size. */
    public RangeChannel(long size, Ranges ranges) {
        this.size = size;
        this.ranges = ranges;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        if (position < size && (position < range.start || position >= range.end())) {
            moveOn();
        }
        if (position >= Math.min(size, range.end())) {
            return -1;
        }
        int count = (int) Math.min(into.remaining(), range.end() - position);
        into.put(range.bytes, (int) (position - range.start), count);
        position += count;
        return count;
    }

    private void moveOn() throws IOException {
        Range passed = range;
        Future<Range> next = ahead;
        range = Range.NONE;
        ahead = null;
        if (passed.filled == 0 || position != passed.end()) {
            long start = Math.max(0, position - LOOK_BACK_BYTES);
            byte[] bytes = room(start, start + FIRST_BYTES, passed.bytes);
            range = new Range(start, bytes, ranges.read(start, bytes));
            return;
        }
        Range current = next == null ? fetchAfter(passed, Range.NONE.bytes) : await(next);
        range = current;
        if (current.filled == current.bytes.length && current.end() < size) {
            FutureTask<Range> fetching = new FutureTask<>(() -> fetchAfter(current, passed.bytes));
            Thread thread = new Thread(fetching, "tracklight-read-ahead");
            thread.setDaemon(true);
            thread.start();
            ahead = fetching;
        }
    }

    /** Ranges grow, and then end at the multiples of their largest size. */
    private Range fetchAfter(Range before, byte[] spare) throws IOException {
        long from = before.end();
        int again = Math.min(LOOK_BACK_BYTES, before.filled);
        long end = Math.min(from + Math.max(FIRST_BYTES, 4L * before.filled), (from / MOST_BYTES + 1) * MOST_BYTES);
        long start = from - again;
        byte[] bytes = room(start, end, spare);
        System.arraycopy(before.bytes, before.filled - again, bytes, 0, again);
        return new Range(
                start, bytes, ranges.readIfUnchanged(from, bytes, again) ? bytes.length : ranges.read(start, bytes));
    }

    private byte[] room(long start, long end, byte[] spare) {
        int length = (int) (Math.min(end, size) - start);
        return spare.length == length ? spare : new byte[length];
    }

    private static Range await(Future<Range> fetching) throws IOException {
        try {
            return fetching.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            }
            throw new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the run is stopping");
        }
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
        ahead = null;
    }
}
