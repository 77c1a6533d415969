package io.tracklight.benchmarks.live;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.tracklight.benchmarks.harness.BenchmarkFailure;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** One DataFlow subscriber, which checks every message and remembers each feature's last. For one thread at a time. */
final class Subscriber implements Closeable {
    private static final String AREA =
            "{'type':\"Polygon\",'coordinates':" + "[[[%1$s,%2$s],[%3$s,%2$s],[%3$s,%4$s],[%1$s,%4$s],[%1$s,%2$s]]]}";

    private final Fleet fleet;
    private final Fleet.Box box;
    private final SocketChannel channel;
    private final ByteBuffer in = ByteBuffer.allocate(128 << 10);
    private final byte[] expected = new byte[Fleet.MESSAGE_BYTES];

    /** By feature; -1 for none. */
    private final long[] lastUpdates;

    Subscriber(URI studio, Fleet fleet, Fleet.Box box) throws IOException {
        this.fleet = fleet;
        this.box = box;
        lastUpdates = new long[fleet.size()];
        Arrays.fill(lastUpdates, -1);
        channel = Frames.open(studio, "subscribe");
        String geometry = box.equals(Fleet.Box.ALL) ? "null" : box.format(AREA);
        byte[] filter = String.format("%-126s", "{'filterParam':{'geometry':" + geometry + "}}")
                .getBytes(US_ASCII);
        channel.write(Frames.head(ByteBuffer.allocate(1024), filter.length)
                .put(filter)
                .flip());
        channel.configureBlocking(false);
    }

    /** Reads what is there, up to that many bytes, and shows the number of each update. */
    void read(int mostBytes, LongConsumer updates) throws IOException {
        for (int left = mostBytes; left > 0; ) {
            int count = channel.read(in.limit(Math.min(in.capacity(), in.position() + left)));
            if (count < 0) {
                throw new BenchmarkFailure("the studio closed a subscriber's connection");
            }
            left = in.hasRemaining() ? 0 : left - count;
            takeFrames(in.flip(), updates);
            in.compact();
        }
    }

    private void takeFrames(ByteBuffer frames, LongConsumer updates) {
        while (frames.remaining() >= 4) {
            int at = frames.position();
            boolean isLong = frames.get(at + 1) == 126;
            int from = at + (isLong ? 4 : 2);
            int length = isLong ? frames.getShort(at + 2) : frames.get(at + 1);
            if (from + length > frames.limit()) {
                return;
            }
            // Pings and the filter's acknowledgement are passed over.
            if (frames.get(at) == (byte) Frames.TEXT && frames.get(from + 2) != 'f') {
                updates.accept(take(frames.array(), frames.arrayOffset() + from, length));
            }
            frames.position(from + length);
        }
    }

    private long take(byte[] message, int from, int length) {
        long update = Fleet.read(message, from);
        fleet.write(update, expected, 0);
        if (!Arrays.equals(message, from, from + length, expected, 0, expected.length)) {
            throw new BenchmarkFailure(
                    "a subscriber got what was never sent: " + new String(message, from, length, US_ASCII));
        } else if (!fleet.isIn(box, update)) {
            throw new BenchmarkFailure("a subscriber got update " + update + ", which is outside its area");
        } else if (update < lastUpdates[fleet.featureOf(update)]) {
            throw new BenchmarkFailure("a subscriber got update " + update + " after a later one of its feature");
        }
        lastUpdates[fleet.featureOf(update)] = update;
        return update;
    }

    /** Whether it has the last of that many updates, for each feature that ends in its area. */
    boolean hasFinalStates(long sent) {
        return IntStream.range(0, fleet.size()).allMatch(feature -> {
            long last = fleet.lastUpdate(feature, sent);
            return lastUpdates[feature] == last || !fleet.isIn(box, last);
        });
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
