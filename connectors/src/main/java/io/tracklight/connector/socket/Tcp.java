package io.tracklight.connector.socket;

import io.tracklight.connector.net.Address;
import io.tracklight.model.Key;
import io.tracklight.model.ValueType;
import io.tracklight.node.Causes;
import io.tracklight.node.TaskContext;
import java.io.Closeable;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import jdk.net.ExtendedSocketOptions;

/** Makes and tunes the connections of every socket node. They come out non-blocking. */
final class Tcp {
    static final Key<Integer> SERVER_PORT = Key.required("port", ValueType.whole(1, 65535), "The server's port.");
    static final Key<Duration> CONNECT_TIMEOUT =
            Key.withDefault("connectTimeout", ValueType.DURATION, "\"10s\"", "How long one try to connect may take.");

    private Tcp() {}

    static SocketChannel connect(Address server, Duration timeout) throws IOException {
        SocketChannel channel = SocketChannel.open();
        try {
            channel.socket().connect(server.resolve(), (int) Math.min(timeout.toMillis(), Integer.MAX_VALUE));
            if (channel.getLocalAddress().equals(channel.getRemoteAddress())) {
                // Retrying a closed port of this machine can end with the system giving that very port to the client.
                throw new IOException("Connection refused");
            }
            return tune(channel);
        } catch (IOException e) {
            channel.close();
            throw new IOException("cannot connect to " + server + ": " + Causes.of(e), e);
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

    /**
     * Throws away what a peer has said to a sender. Left unread, it would make closing reset the connection and drop
     * what is still on its way.
     *
     * @return the number of bytes, or -1 if the peer has closed its side
     */
    static int discardInput(SocketChannel channel, ByteBuffer scratch) throws IOException {
        int total = 0;
        int count;
        do {
            count = channel.read(scratch.clear());
            total += count;
        } while (count > 0 && total < 1 << 20);
        return count < 0 ? -1 : total;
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
