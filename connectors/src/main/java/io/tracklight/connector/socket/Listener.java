package io.tracklight.connector.socket;

import io.tracklight.connector.net.Address;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.Causes;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.PlanContext;
import io.tracklight.node.TaskContext;
import java.io.Closeable;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** The listening port of a receiver or sender, with its limit on connections. */
final class Listener implements Closeable {
    static final Key<Integer> PORT = Key.required(
            "port", ValueType.PORT, "The port to listen on; 0 takes a free one. The start-up line names it.");
    static final Key<String> BIND_ADDRESS = Key.optional(
            "bindAddress",
            ValueType.TEXT,
            "The address to listen on. Default: `127.0.0.1`, this machine alone; `0.0.0.0` lets in anybody who can reach it.");

    private static final int BACKLOG = 1024;

    private final ServerSocketChannel channel;
    private final int maxConnections;
    private final TaskContext task;

    /** What the model says of the port. */
    record Port(Address address, int maxConnections) {
        static Port of(Settings settings, Key<Integer> maxConnections, PlanContext context) {
            Address address = new Address(context.bindAddress(settings.find(BIND_ADDRESS)), settings.get(PORT));
            return new Port(address, settings.get(maxConnections));
        }
    }

    /** An accepted connection. */
    record Client(SocketChannel channel, String name) {}

    static Key<Integer> maxConnections(int fallback) {
        return Key.withDefault(
                "maxConnections",
                ValueType.whole(1, 1_000_000),
                String.valueOf(fallback),
                "The most clients at a time. One more is disconnected at once, with a warning.");
    }

    private Listener(ServerSocketChannel channel, int maxConnections, TaskContext task) {
        this.channel = channel;
        this.maxConnections = maxConnections;
        this.task = task;
    }

    /** Listens, and wakes the selector for each client. A failure closes the selector. */
    static Listener open(Port port, Selector selector, TaskContext task) {
        ServerSocketChannel channel = null;
        try {
            InetSocketAddress local = port.address().resolve();
            channel = ServerSocketChannel.open(
                    local.getAddress() instanceof Inet4Address
                            ? StandardProtocolFamily.INET
                            : StandardProtocolFamily.INET6);
            channel.bind(local, BACKLOG).configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
            task.info("listening on " + Address.of((InetSocketAddress) channel.getLocalAddress()));
            return new Listener(channel, port.maxConnections(), task);
        } catch (IOException | UnsupportedOperationException e) {
            Tcp.drop(selector, task);
            if (channel != null) {
                Tcp.drop(channel, task);
            }
            throw new NodeFailure(
                    "cannot listen on " + port.address() + ": " + Causes.of(e)
                            + "; choose another `port` or `bindAddress`",
                    e);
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
                        Tcp.tune(client),
                        Address.of((InetSocketAddress) client.getRemoteAddress())
                                .toString());
            }
            task.warn("turned a client away: " + maxConnections + " are connected, the limit set by `maxConnections`");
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
