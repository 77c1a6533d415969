package io.tracklight.connector.websocket;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.connector.http.WebClient;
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

    private final WebClient client;
    private final Connection connection;
    private final int opcode;
    private final Encoder encoder;
    private final FrameWriter frames = new FrameWriter();
    private int bytesSincePing;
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
        Thread listener = new Thread(this::listen, "tracklight-websocket-" + task.nodeName());
        listener.setDaemon(true);
        listener.start();
    }

    private void listen() {
        IOException cause = new EOFException();
        try {
            connection.read(new Bin(), this::wake);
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
                int from = records.start(row);
                add(records.bytes(), from, records.ends()[row] - records.lineEndLength() - from);
            }
            flush();
        } catch (IOException e) {
            throw earlierAreRead || !connection.pings() ? new IOException(why(e), e) : new Unconfirmed(why(e), e);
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
