package io.tracklight.benchmarks.live;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.concurrent.locks.LockSupport;

/** Sends the fleet's updates over one connection, each when it is due, or as soon after as the studio takes it. */
final class Broadcaster {
    private static final int BURST = 500;
    private static final long TICK_NANOS = 5_000_000;

    private final Fleet fleet;
    private final int rate;
    private final long start = System.nanoTime();
    private volatile boolean stopped;

    Broadcaster(Fleet fleet, int rate) {
        this.fleet = fleet;
        this.rate = rate;
    }

    /** By {@link System#nanoTime}. Staleness counts from here, so a studio that holds the stream back shows in it. */
    long due(long update) {
        return start + (long) (update * 1e9 / rate);
    }

    /** Returns how many were sent. */
    long run(SocketChannel channel) throws IOException {
        ByteBuffer out = ByteBuffer.allocate(BURST * (Frames.HEAD_BYTES + Fleet.MESSAGE_BYTES));
        long sent = 0;
        while (!stopped) {
            for (long now = System.nanoTime(); out.hasRemaining() && due(sent) <= now; sent++) {
                fleet.write(
                        sent, out.array(), Frames.head(out, Fleet.MESSAGE_BYTES).position());
                out.position(out.position() + Fleet.MESSAGE_BYTES);
            }
            boolean behind = !out.hasRemaining();
            channel.write(out.flip());
            out.clear();
            LockSupport.parkNanos(behind ? 0 : TICK_NANOS);
        }
        return sent;
    }

    void stop() {
        stopped = true;
    }
}
