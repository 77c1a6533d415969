package io.tracklight.connector.socket;

import io.tracklight.connector.net.Address;
import io.tracklight.net.Tls;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;
import tlschannel.ClientTlsChannel;
import tlschannel.NeedsWriteException;
import tlschannel.ServerTlsChannel;
import tlschannel.TlsChannel;
import tlschannel.WouldBlockException;

/** One TCP connection that never blocks, plain or under TLS. For one thread at a time. */
final class Wire implements Closeable {
    private final SocketChannel channel;
    private final @Nullable TlsChannel tls;
    private ByteChannel bytes;
    private boolean waitsForRoom;
    private long written;

    /** Puts TLS on the connections of one node, if its model asks for it. */
    interface Layer {
        Wire over(SocketChannel channel);

        static Layer ofClient(Tls tls, Address server) {
            if (!tls.isGiven()) {
                return channel -> new Wire(channel, null);
            }
            return channel -> {
                SSLEngine engine = tls.context().createSSLEngine(server.host(), server.port());
                engine.setUseClientMode(true);
                return new Wire(
                        channel, ClientTlsChannel.newBuilder(channel, engine).build());
            };
        }

        static Layer ofServer(Tls tls) {
            if (!tls.isGiven()) {
                return channel -> new Wire(channel, null);
            }
            SSLContext shared = tls.context();
            return channel -> new Wire(
                    channel,
                    ServerTlsChannel.newBuilder(channel, shared)
                            .withEngineFactory(context -> {
                                SSLEngine engine = context.createSSLEngine();
                                engine.setUseClientMode(false);
                                engine.setNeedClientAuth(tls.checksClients());
                                return engine;
                            })
                            .build());
        }
    }

    private Wire(SocketChannel channel, @Nullable TlsChannel tls) {
        this.channel = channel;
        this.tls = tls;
        bytes = tls == null ? channel : tls;
    }

    /** Whether bytes can wait in this object, where no selector sees them. */
    boolean isSecure() {
        return tls != null;
    }

    SelectionKey register(Selector selector, @Nullable Object attachment) throws IOException {
        return channel.register(selector, SelectionKey.OP_READ, attachment);
    }

    /** Takes the next step of a client's handshake, and returns whether it is over. Reads and writes do so too. */
    boolean shakeHands() throws IOException {
        try {
            if (tls != null) {
                tls.handshake();
            }
            return true;
        } catch (WouldBlockException later) {
            return false;
        }
    }

    /** Returns the number of bytes, 0 if there are none for now, and -1 at the end. */
    int read(ByteBuffer into) throws IOException {
        try {
            return bytes.read(into);
        } catch (WouldBlockException later) {
            return 0;
        }
    }

    /** Returns whether all is written. If not, call it again with the same buffer, even if that is empty now. */
    boolean write(ByteBuffer from) throws IOException {
        int before = from.remaining();
        try {
            bytes.write(from);
            waitsForRoom = from.hasRemaining();
            return !waitsForRoom;
        } catch (WouldBlockException later) {
            waitsForRoom = later instanceof NeedsWriteException;
            return false;
        } finally {
            written += before - from.remaining();
        }
    }

    /** All the bytes that writes have taken. */
    long written() {
        return written;
    }

    /** Whether the last write stopped at a full buffer, and not at a handshake. */
    boolean waitsForRoom() {
        return waitsForRoom;
    }

    /**
     * Throws away what a peer has said to a sender. Left unread, it would make closing reset the connection and drop
     * what is still on its way.
     *
     * @return the number of bytes, or -1 if the peer has closed its side
     */
    int discardInput(ByteBuffer scratch) throws IOException {
        int total = 0;
        int count;
        do {
            count = read(scratch.clear());
            total += count;
        } while (count > 0 && total < 1 << 20);
        return count < 0 ? -1 : total;
    }

    /** Tells the peer that no more will come. After this, input can only be discarded. */
    void endOutput() throws IOException {
        try {
            if (tls != null) {
                tls.shutdown();
            }
        } catch (WouldBlockException noRoom) {
            // The peer gets every record all the same, and then a plain end.
        }
        bytes = channel;
        channel.shutdownOutput();
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            bytes.close();
        }
    }
}
