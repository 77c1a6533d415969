package io.tracklight.connector.socket;

import io.tracklight.connector.net.Address;
import io.tracklight.connector.net.Port;
import io.tracklight.node.Causes;
import io.tracklight.node.TaskContext;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** The listening port of a receiver or sender, with its limit on connections. */
final class Listener implements Closeable {

    private static final int BACKLOG = 1024;

    private final ServerSocketChannel channel;
    private final Wire.Layer layer;
    private final int maxConnections;
    private final TaskContext task;

    /** An accepted connection. */
    record Client(Wire wire, String name) {}

    private Listener(ServerSocketChannel channel, Wire.Layer layer, int maxConnections, TaskContext task) {
        this.channel = channel;
        this.layer = layer;
        this.maxConnections = maxConnections;
        this.task = task;
    }

    /** Listens, and wakes the selector for each client. A failure closes the selector. */
    static Listener open(Port port, int maxConnections, Selector selector, TaskContext task) {
        ServerSocketChannel channel = null;
        try {
            InetSocketAddress local = port.address().resolve();
            channel = ServerSocketChannel.open(Port.familyOf(local));
            channel.bind(local, BACKLOG).configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
            Port.announce(channel.getLocalAddress(), task);
            return new Listener(channel, Wire.Layer.ofServer(port.tls()), maxConnections, task);
        } catch (IOException | UnsupportedOperationException e) {
            Tcp.drop(selector, task);
            if (channel != null) {
                Tcp.drop(channel, task);
            }
            throw port.unusable(e);
        }
    }

    /** The next client that waits, or null. One past the limit is turned away. */
    @Nullable
    Client accept(int connected) throws IOException {
        SocketChannel client = channel.accept();
        if (client == null) {
            return null;
        }
        try {
            if (connected < maxConnections) {
                return new Client(
                        layer.over(Tcp.tune(client)),
                        Address.of((InetSocketAddress) client.getRemoteAddress())
                                .toString());
            }
            task.warn(Port.turnedAway(maxConnections));
        } catch (IOException e) {
            task.warn("lost a client as it connected: " + Causes.of(e));
        }
        client.close();
        return null;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
