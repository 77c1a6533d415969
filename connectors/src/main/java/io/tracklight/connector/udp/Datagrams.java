package io.tracklight.connector.udp;

import io.tracklight.connector.net.Address;
import io.tracklight.connector.net.Linger;
import io.tracklight.connector.net.Loop;
import io.tracklight.connector.net.Port;
import io.tracklight.data.Bytes;
import io.tracklight.node.Feed;
import io.tracklight.node.Inlet;
import io.tracklight.node.Messages;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Moves what waits at a UDP port into an inlet. */
final class Datagrams implements Loop.Step {
    private static final long WAIT_MILLIS = 250;

    /**
     * The least time from one wake-up to the next. A busy feed then costs a write to the journal for many datagrams, and
     * not for each few. Linux's usual buffer holds what half a million small datagrams a second bring meanwhile.
     */
    private static final long GATHER_NANOS = TimeUnit.MICROSECONDS.toNanos(250);

    private final DatagramChannel channel;
    private final Selector selector;
    private final TaskContext task;
    private final Inlet inlet;
    private final ByteBuffer datagram = ByteBuffer.allocateDirect(64 * 1024);
    private final Messages messages = new Messages();
    private final Linger linger = new Linger();
    private @Nullable SocketAddress lastPeer;
    private String lastPeerName = "";

    private Datagrams(DatagramChannel channel, Selector selector, TaskContext task, Inlet inlet) {
        this.channel = channel;
        this.selector = selector;
        this.task = task;
        this.inlet = inlet;
    }

    static Feed start(Port port, int bufferSize, TaskContext task, Inlet inlet) throws IOException {
        Selector selector = Selector.open();
        DatagramChannel channel = null;
        try {
            InetSocketAddress local = port.address().resolve();
            channel = DatagramChannel.open(Port.familyOf(local));
            channel.setOption(StandardSocketOptions.SO_RCVBUF, bufferSize);
            channel.bind(local).configureBlocking(false).register(selector, SelectionKey.OP_READ);
            Port.announce(channel.getLocalAddress(), task);
        } catch (IOException | UnsupportedOperationException e) {
            try (selector;
                    DatagramChannel opened = channel) {
                throw port.unusable(e);
            }
        }
        Loop loop = Loop.start(new Datagrams(channel, selector, task, inlet), selector, task);
        return () -> Loop.stop(List.of(loop));
    }

    @Override
    public boolean run(Loop loop) throws IOException {
        selector.select(key -> {}, WAIT_MILLIS);
        long woken = System.nanoTime();
        if (!takeWaiting()) {
            loop.pauseUntil(woken + GATHER_NANOS);
        }
        loop.recovered();
        if (task.once() && linger.isOver()) {
            inlet.finish();
            return false;
        }
        return true;
    }

    /** Returns whether more may be waiting. */
    private boolean takeWaiting() throws IOException {
        SocketAddress peer = null;
        while (!messages.isFull() && (peer = channel.receive(datagram.clear())) != null) {
            if (!peer.equals(lastPeer)) {
                lastPeer = peer;
                lastPeerName = Address.of((InetSocketAddress) peer).toString();
            }
            int length = datagram.position();
            Bytes buffer = messages.buffer();
            datagram.get(0, buffer.reserve(length), buffer.size(), length);
            buffer.resize(buffer.size() + length);
            messages.end(lastPeerName);
        }
        if (messages.count() > 0) {
            messages.moveTo(inlet);
            linger.served();
        }
        return peer != null;
    }

    /** Takes what has arrived, until the loop's patience ends. */
    @Override
    public void close() throws IOException {
        try (channel) {
            long start = System.nanoTime();
            while (takeWaiting() && System.nanoTime() - start < TimeUnit.MILLISECONDS.toNanos(WAIT_MILLIS)) {
                Thread.onSpinWait();
            }
        }
    }
}
