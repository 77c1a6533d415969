package io.tracklight.connector.websocket;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.connector.http.WebClient;
import io.tracklight.connector.net.Reconnecting;
import io.tracklight.connector.net.SizeLimit;
import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.net.Trouble;
import io.tracklight.node.Encoder;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import io.tracklight.node.TaskContext;
import java.io.EOFException;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sends records over one WebSocket, while a thread of its own listens for pongs and for the end. */
final class Publisher implements Sender {
    /** A ping follows this many bytes, so that a slow server's pongs show that it is alive. */
    private static final int PING_BYTES = 64 * 1024;

    private static final long LAST_WORDS_MILLIS = 1000;

    private final WebClient client;
    private final Connection connection;
    private final int opcode;
    private final Encoder encoder;
    private final FrameWriter frames = new FrameWriter();
    private final Thread listener;

    /** What the server has been seen to take. WebSocket has no way to ask for its limit. */
    private MessageSize proven = MessageSize.TAKEN_BY_EVERY_SERVER;

    private int bytesSincePing;
    private volatile Connection.@Nullable TooBig tooBig;
    private volatile @Nullable String ending;

    /** Throws the server's messages away. */
    private static final class Bin implements FrameReader.Inbox {
        private final Bytes scratch = new Bytes(256);

        @Override
        public SizeLimit limit() {
            return new SizeLimit(Integer.MAX_VALUE, "WebSocketClientSender");
        }

        @Override
        public Bytes buffer() {
            scratch.resize(0);
            return scratch;
        }

        @Override
        public void complete(int length) {}
    }

    Publisher(Endpoint endpoint, boolean binary, Encoder encoder, TaskContext task) throws IOException {
        this.opcode = binary ? FrameWriter.BINARY : FrameWriter.TEXT;
        this.encoder = encoder;
        client = new WebClient(endpoint);
        try {
            connection = Connection.open(client, endpoint, task);
        } catch (IOException e) {
            client.close();
            throw e;
        }
        listener = new Thread(this::listen, "tracklight-websocket-" + task.nodeName());
        listener.setDaemon(true);
        listener.start();
    }

    private void listen() {
        IOException cause = new EOFException();
        try {
            connection.read(new Bin(), this::wake);
        } catch (Connection.TooBig e) {
            tooBig = e;
            cause = e;
        } catch (IOException e) {
            cause = e;
        }
        ending = connection.lost(cause);
        connection.close();
        wake();
    }

    private synchronized void wake() {
        notifyAll();
    }

    @Override
    public void send(Batch batch, Rejects rejects) throws IOException {
        boolean earlierAreRead = connection.isAllRead();
        Encoder.Encoded records = encoder.encode(batch);
        try {
            for (int row = 0; row < records.count(); row++) {
                if (proven.covers(records, row) || !connection.pings()) {
                    add(records.bytes(), records.start(row), MessageSize.bytesOf(records, row));
                } else {
                    flush();
                    confirm();
                    earlierAreRead = true;
                    sendAlone(records, row);
                }
            }
            flush();
        } catch (Reconnecting.TooLarge e) {
            throw e;
        } catch (IOException e) {
            throw earlierAreRead || !connection.pings() ? new IOException(why(e), e) : new Unconfirmed(why(e), e);
        }
    }

    /** With nothing else on its way, a server that closes for a message's size can only mean this one. */
    private void sendAlone(Encoder.Encoded records, int row) throws IOException {
        MessageSize size = MessageSize.of(records, row);
        try {
            add(records.bytes(), records.start(row), size.bytes());
            flush();
            confirm();
            proven = proven.widenedTo(size);
        } catch (IOException e) {
            try {
                // The writing may fail before the server's reason has been read.
                listener.join(LAST_WORDS_MILLIS);
            } catch (InterruptedException interruption) {
                throw Trouble.interrupted();
            }
            IOException refusal = tooBig;
            if (refusal == null) {
                throw e;
            }
            throw new Reconnecting.TooLarge(
                    row, later -> MessageSize.of(records, later).covers(size), Trouble.of(refusal), refusal);
        }
    }

    /** A message, which may wait for the next {@link #flush}. */
    void add(byte[] bytes, int from, int length) throws IOException {
        if (frames.size() >= PING_BYTES) {
            flush();
        }
        frames.add(opcode, bytes, from, length);
    }

    void flush() throws IOException {
        if (ending != null) {
            throw new EOFException();
        }
        bytesSincePing += frames.size();
        connection.write(frames);
        if (bytesSincePing >= PING_BYTES && connection.pings()) {
            bytesSincePing = 0;
            connection.ping();
        }
    }

    String why(IOException cause) {
        return Objects.requireNonNullElseGet(ending, () -> connection.lost(cause));
    }

    @Override
    public void sync(Rejects rejects) throws IOException {
        confirm();
    }

    /** Returns once the server has read all that was flushed. */
    void confirm() throws IOException {
        if (connection.pings() && !connection.isAllRead()) {
            try {
                connection.ping();
                awaitPong();
            } catch (IOException e) {
                throw new Unconfirmed(why(e), e);
            }
        }
    }

    private synchronized void awaitPong() throws IOException {
        try {
            while (!connection.isAllRead()) {
                if (ending != null) {
                    throw new EOFException();
                }
                wait();
            }
        } catch (InterruptedException e) {
            throw Trouble.interrupted();
        }
    }

    @Override
    public void close() {
        connection.close();
        client.close();
    }
}
