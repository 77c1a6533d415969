package io.tracklight.connector.socket;

import io.tracklight.connector.net.Address;
import io.tracklight.model.Key;
import io.tracklight.model.ValueType;
import io.tracklight.net.Tls;
import io.tracklight.net.Trouble;
import io.tracklight.node.Causes;
import io.tracklight.node.TaskContext;
import java.io.Closeable;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import jdk.net.ExtendedSocketOptions;

/** Makes and tunes the connections of every socket node. They come out non-blocking. */
final class Tcp {
    static final Key<Integer> SERVER_PORT = Key.required("port", ValueType.whole(1, 65535), "The server's port.");
    static final Key<Duration> CONNECT_TIMEOUT =
            Key.withDefault("connectTimeout", ValueType.DURATION, "\"10s\"", "How long one try to connect may take.");

    private static final long HANDSHAKE_STEP_MILLIS = 100;

    private Tcp() {}

    static Wire connect(Address server, Tls tls, Duration timeout) throws IOException {
        SocketChannel channel = SocketChannel.open();
        try {
            channel.socket().connect(server.resolve(), (int) Math.min(timeout.toMillis(), Integer.MAX_VALUE));
            if (channel.getLocalAddress().equals(channel.getRemoteAddress())) {
                // Retrying a closed port of this machine can end with the system giving that very port to the client.
                throw new IOException("Connection refused");
            }
            Wire wire = Wire.Layer.ofClient(tls, server).over(tune(channel));
            awaitHandshake(wire, timeout);
            return wire;
        } catch (IOException e) {
            channel.close();
            throw new IOException("cannot connect to " + server + ": " + Trouble.of(e), e);
        }
    }

    private static void awaitHandshake(Wire wire, Duration timeout) throws IOException {
        long start = System.nanoTime();
        try (Selector selector = Selector.open()) {
            wire.register(selector, null);
            while (!wire.shakeHands()) {
                if (!timeout.isZero() && System.nanoTime() - start > timeout.toNanos()) {
                    throw new IOException("it did not answer as a TLS server in time (`connectTimeout`)");
                }
                selector.select(key -> {}, HANDSHAKE_STEP_MILLIS);
            }
        }
    }

    static SocketChannel tune(SocketChannel channel) throws IOException {
        channel.configureBlocking(false);
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
        if (channel.supportedOptions().contains(ExtendedSocketOptions.TCP_KEEPIDLE)) {
            // A peer that has vanished is noticed after a minute, and not after the usual two hours.
            channel.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, 30);
            channel.setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, 10);
            channel.setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, 3);
        }
        return channel;
    }

    /** For a connection that is over, where a failure to close changes nothing. */
    static void drop(Closeable connection, TaskContext task) {
        try {
            connection.close();
        } catch (IOException e) {
            task.warn("cannot close a connection: " + Causes.of(e));
        }
    }
}
