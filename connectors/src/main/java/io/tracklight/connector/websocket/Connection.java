package io.tracklight.connector.websocket;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.connector.http.WebClient;
import io.tracklight.net.Trouble;
import io.tracklight.node.TaskContext;
import java.io.Closeable;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import okhttp3.Response;
import okio.BufferedSink;
import okio.BufferedSource;
import okio.ByteString;
import okio.Okio;
import org.jspecify.annotations.Nullable;

/**
 * One open WebSocket, which pings its server. OkHttp makes the connection, but not the frames: its own WebSocket has no
 * limit on a message's size, cannot make a writer wait, and takes a reader that is held back for a dead server.
 */
final class Connection implements Closeable {
    static final String HELP = """
            The node pings the server three times in each `timeout`, and gives up a connection on which nothing has come \
            for that long. For a server that answers no pings, set `timeout` to 0. A DataFlow service gets the `token` \
            in the query, as it expects.""";

    private static final String ACCEPT_SALT = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    private static final int NORMAL = 1000;
    private static final int GOING_AWAY = 1001;
    private static final int TOO_BIG = 1009;
    private static final long GOODBYE_MILLIS = 200;

    private final Endpoint endpoint;
    private final okio.Socket socket;
    private final BufferedSource source;
    private final BufferedSink sink;
    private final ReentrantLock writing = new ReentrantLock();
    private final FrameWriter controls = new FrameWriter();
    private final Thread pinger;
    private final AtomicReference<byte @Nullable []> pongOwed = new AtomicReference<>();

    /** Counts the writes of messages; a ping carries the count, and its pong brings it back. */
    private final AtomicLong written = new AtomicLong();

    private volatile long answered;
    private volatile boolean closed;

    /** The server has closed because of a message's size. */
    static final class TooBig extends IOException {
        private TooBig(String message) {
            super(message);
        }
    }

    private Connection(Endpoint endpoint, okio.Socket socket, TaskContext task) {
        this.endpoint = endpoint;
        this.socket = socket;
        source = Okio.buffer(socket.getSource());
        sink = Okio.buffer(socket.getSink());
        source.timeout().timeout(endpoint.timeout().toMillis(), TimeUnit.MILLISECONDS);
        sink.timeout().clearTimeout();
        pinger = new Thread(this::keepAlive, "tracklight-ping-" + task.nodeName());
        pinger.setDaemon(true);
    }

    static Connection open(WebClient client, Endpoint endpoint, TaskContext task) throws IOException {
        byte[] nonce = new byte[16];
        new SecureRandom().nextBytes(nonce);
        String key = Base64.getEncoder().encodeToString(nonce);
        Response response = client.upgrade(client.request()
                .header("Upgrade", "websocket")
                .header("Connection", "Upgrade")
                .header("Sec-WebSocket-Key", key)
                .header("Sec-WebSocket-Version", "13")
                .build());
        okio.Socket socket = response.socket();
        if (socket == null) {
            try (response) {
                throw response.isSuccessful() ? noWebSocket(endpoint) : client.refusal(response);
            }
        }
        Connection connection = new Connection(endpoint, socket, task);
        if (!ByteString.encodeUtf8(key + ACCEPT_SALT).sha1().base64().equals(response.header("Sec-WebSocket-Accept"))) {
            connection.close();
            throw noWebSocket(endpoint);
        }
        connection.pinger.start();
        return connection;
    }

    private static IOException noWebSocket(Endpoint endpoint) {
        return new IOException(endpoint + " answers, but not as a WebSocket; check the URL's path");
    }

    boolean pings() {
        return !endpoint.timeout().isZero();
    }

    /** Also writes the pongs, so that reading never waits for a writer. */
    private void keepAlive() {
        long period = pings() ? endpoint.timeout().toNanos() / 3 : Long.MAX_VALUE;
        try {
            for (long pinged = System.nanoTime(); !closed; ) {
                byte[] owed = pongOwed.getAndSet(null);
                if (owed != null) {
                    control(FrameWriter.PONG, owed);
                } else if (System.nanoTime() - pinged >= period) {
                    pinged = System.nanoTime();
                    ping();
                } else {
                    LockSupport.parkNanos(period - (System.nanoTime() - pinged));
                }
            }
        } catch (IOException e) {
            // The reader meets the same broken connection, after what it has yet to read.
        }
    }

    /** Waits for as long as the server takes them slowly, but answers pings. */
    void write(FrameWriter messages) throws IOException {
        writing.lock();
        try {
            written.incrementAndGet();
            messages.moveTo(sink);
        } finally {
            writing.unlock();
        }
    }

    void ping() throws IOException {
        control(
                FrameWriter.PING,
                ByteBuffer.allocate(Long.BYTES).putLong(written.get()).array());
    }

    /** Whether the server has answered a ping that came after all messages so far. */
    boolean isAllRead() {
        return answered == written.get();
    }

    private void control(int opcode, byte[] payload) throws IOException {
        writing.lock();
        try {
            controls.add(opcode, payload, 0, payload.length);
            controls.moveTo(sink);
        } finally {
            writing.unlock();
        }
    }

    /** Reads until the server closes in good order, and throws on any other end. */
    void read(FrameReader.Inbox inbox, Runnable onPong) throws IOException {
        FrameReader frames = new FrameReader(source, inbox);
        while (true) {
            FrameReader.Control frame = frames.readToControl();
            ByteBuffer payload = ByteBuffer.wrap(frame.payload());
            if (frame.opcode() == FrameWriter.PING) {
                pongOwed.set(frame.payload());
                LockSupport.unpark(pinger);
            } else if (frame.opcode() == FrameWriter.CLOSE) {
                int code = payload.remaining() < Short.BYTES ? NORMAL : Short.toUnsignedInt(payload.getShort());
                if (code != NORMAL && code != GOING_AWAY) {
                    String why = "it closed with code " + code + " " + UTF_8.decode(payload);
                    throw code == TOO_BIG ? new TooBig(why) : new IOException(why);
                }
                return;
            } else if (payload.remaining() == Long.BYTES && payload.getLong(0) <= written.get()) {
                answered = Math.max(answered, payload.getLong());
                onPong.run();
            }
        }
    }

    /** Says why reading or writing failed. */
    String lost(IOException cause) {
        return "lost the connection to " + endpoint + ": "
                + (cause instanceof SocketTimeoutException
                        ? "it answered no ping in time (`timeout`)"
                        : Trouble.of(cause));
    }

    /** For any thread. Says goodbye if that needs no waiting, and frees whoever reads or writes. */
    @Override
    public void close() {
        boolean first = !closed;
        closed = true;
        LockSupport.unpark(pinger);
        if (first && writing.tryLock()) {
            try {
                sink.timeout().timeout(GOODBYE_MILLIS, TimeUnit.MILLISECONDS);
                control(
                        FrameWriter.CLOSE,
                        ByteBuffer.allocate(Short.BYTES)
                                .putShort((short) NORMAL)
                                .array());
            } catch (IOException e) {
                // The server has gone first.
            } finally {
                writing.unlock();
            }
        }
        socket.cancel();
    }
}
