package io.tracklight.connector.socket;

import io.tracklight.model.Key;
import io.tracklight.model.ValueType;
import io.tracklight.net.Trouble;
import io.tracklight.node.Causes;
import io.tracklight.node.Inlet;
import io.tracklight.node.TaskContext;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Moves the bytes of any number of connections into an inlet, on one thread. A full inlet stops all reading. */
final class Inflow implements Closeable {
    private static final long SWEEP_MILLIS = 250;

    /** Each read is one write to the journal, and the system takes large ones at less cost. */
    private static final int READ_BYTES = 256 * 1024;

    private final Selector selector;
    private final Inlet inlet;
    private final Duration idleTimeout;
    private final TaskContext task;
    private final Consumer<Ending> endings;
    private final ByteBuffer buffer = ByteBuffer.allocate(READ_BYTES);
    private final Set<Peer> peers = new HashSet<>();

    /** Those to read next: the selected, and those whose TLS layer may hold more than the last read took. */
    private final Set<Peer> ready = new LinkedHashSet<>();

    private long sweptNanos = System.nanoTime();

    /**
     * How a connection ended.
     *
     * @param trouble null if the peer closed it in good order
     * @param spoke whether it had sent anything
     */
    record Ending(String peer, @Nullable String trouble, boolean spoke) {}

    private static final class Peer {
        final Wire wire;
        final String name;
        long heardNanos = System.nanoTime();
        /** Made at the first byte, so that port checks leave nothing in the journal. */
        Inlet.@Nullable Connection stream;

        Peer(Wire wire, String name) {
            this.wire = wire;
            this.name = name;
        }
    }

    static Key<Duration> idleTimeout(String fallback) {
        return Key.withDefault(
                "idleTimeout",
                ValueType.DURATION,
                fallback,
                "A connection that has brought nothing for this long is closed, with a warning; 0 is never.");
    }

    Inflow(Selector selector, Inlet inlet, Duration idleTimeout, TaskContext task, Consumer<Ending> endings) {
        this.selector = selector;
        this.inlet = inlet;
        this.idleTimeout = idleTimeout;
        this.task = task;
        this.endings = endings;
    }

    void add(Wire wire, String name) throws IOException {
        Peer peer = new Peer(wire, name);
        wire.register(selector, peer);
        peers.add(peer);
    }

    int size() {
        return peers.size();
    }

    /** Waits a moment for bytes, and takes one read from each connection that has some. */
    void pump() throws IOException {
        if (ready.isEmpty()) {
            selector.select(this::note, SWEEP_MILLIS);
        } else {
            selector.selectNow(this::note);
        }
        for (Iterator<Peer> each = ready.iterator(); each.hasNext(); ) {
            Peer peer = each.next();
            if (!peers.contains(peer) || read(peer) <= 0 || !peer.wire.isSecure()) {
                each.remove();
            }
        }
        long now = System.nanoTime();
        if (!idleTimeout.isZero() && now - sweptNanos >= TimeUnit.MILLISECONDS.toNanos(SWEEP_MILLIS)) {
            sweptNanos = now;
            for (Peer peer : List.copyOf(peers)) {
                // One more read, since the silence may have been ours: a full inlet blocks this thread.
                if (now - peer.heardNanos > idleTimeout.toNanos() && read(peer) == 0) {
                    end(peer, "it sent nothing for " + idleTimeout.toMillis() / 1000.0 + " s (`idleTimeout`)");
                }
            }
        }
    }

    private void note(SelectionKey key) {
        if (key.attachment() instanceof Peer peer) {
            ready.add(peer);
        }
    }

    private int read(Peer peer) throws IOException {
        int count;
        try {
            count = peer.wire.read(buffer.clear());
        } catch (IOException e) {
            end(peer, Trouble.of(e));
            return -1;
        }
        if (count < 0) {
            end(peer, null);
        } else if (count > 0) {
            if (peer.stream == null) {
                peer.stream = inlet.connect(peer.name);
            }
            try {
                peer.stream.write(buffer.array(), 0, count);
            } catch (Inlet.Refused e) {
                end(peer, Causes.of(e));
                return -1;
            }
            peer.heardNanos = System.nanoTime();
        }
        return count;
    }

    private void end(Peer peer, @Nullable String trouble) throws IOException {
        peers.remove(peer);
        Tcp.drop(peer.wire, task);
        if (peer.stream != null) {
            peer.stream.end(trouble == null);
        }
        endings.accept(new Ending(peer.name, trouble, peer.stream != null));
    }

    /** Takes one last read of what has arrived. Unfinished lines become fragments. */
    @Override
    public void close() throws IOException {
        try {
            for (Peer peer : List.copyOf(peers)) {
                if (read(peer) >= 0 && peer.stream != null) {
                    peer.stream.end(false);
                }
            }
        } finally {
            peers.forEach(peer -> Tcp.drop(peer.wire, task));
        }
    }
}
