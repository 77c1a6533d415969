package io.tracklight.connector.socket;

import io.tracklight.connector.net.Address;
import io.tracklight.data.Batch;
import io.tracklight.net.Tls;
import io.tracklight.net.Trouble;
import io.tracklight.node.Encoder;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** One connection to a server that takes records. */
final class SocketWriter implements Sender {
    private static final long WARN_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final long WAIT_MILLIS = 100;
    private static final long GOODBYE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Address server;
    private final Duration writeTimeout;
    private final Encoder encoder;
    private final TaskContext task;
    private final Wire wire;
    private final Selector selector;
    private final SelectionKey key;
    private final ByteBuffer scratch = ByteBuffer.allocate(4096);
    private boolean started;
    private boolean answers;

    SocketWriter(
            Address server, Tls tls, Duration connectTimeout, Duration writeTimeout, Encoder encoder, TaskContext task)
            throws IOException {
        this.server = server;
        this.writeTimeout = writeTimeout;
        this.encoder = encoder;
        this.task = task;
        wire = Tcp.connect(server, tls, connectTimeout);
        try {
            selector = Selector.open();
        } catch (IOException e) {
            wire.close();
            throw e;
        }
        key = wire.register(selector, null).interestOps(SelectionKey.OP_READ | SelectionKey.OP_WRITE);
        // A TLS server sends session tickets.
        answers = wire.isSecure();
    }

    @Override
    public void send(Batch batch, Rejects rejects) throws IOException {
        Encoder.Encoded records = encoder.encode(batch);
        try {
            if (!started) {
                write(ByteBuffer.wrap(encoder.preamble()));
                started = true;
            }
            write(ByteBuffer.wrap(records.bytes(), 0, records.length()));
        } catch (IOException e) {
            answers = false;
            throw new IOException("lost the connection to " + server + ": " + Trouble.of(e), e);
        }
    }

    private void write(ByteBuffer bytes) throws IOException {
        long movedNanos = System.nanoTime();
        long warnedNanos = movedNanos;
        for (boolean done = !bytes.hasRemaining(); !done; ) {
            // A write after the server has closed would succeed, and its records be gone.
            if (!listen()) {
                throw new IOException("the server closed it");
            }
            long now = System.nanoTime();
            long before = wire.written();
            done = wire.write(bytes);
            if (done || wire.written() > before) {
                movedNanos = now;
                warnedNanos = now;
                continue;
            }
            if (!writeTimeout.isZero() && now - movedNanos > writeTimeout.toNanos()) {
                throw new IOException(
                        "it took nothing for " + writeTimeout.toMillis() / 1000.0 + " s (`writeTimeout`)");
            }
            if (now - warnedNanos > WARN_NANOS) {
                warnedNanos = now;
                task.warn(server + " has stopped reading; the stream waits for it");
            }
            pause();
        }
    }

    /** Returns whether the server's side is still open. */
    private boolean listen() throws IOException {
        int heard = wire.discardInput(scratch);
        answers |= heard > 0;
        return heard >= 0;
    }

    private void pause() throws IOException {
        selector.select(WAIT_MILLIS);
        selector.selectedKeys().clear();
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("the run is stopping");
        }
    }

    @Override
    public void close() throws IOException {
        try (wire;
                selector) {
            // An answer to a closed socket resets the connection, which drops what the server has not read yet.
            if (answers) {
                wire.endOutput();
                key.interestOps(SelectionKey.OP_READ);
                for (long start = System.nanoTime(); listen() && System.nanoTime() - start < GOODBYE_NANOS; ) {
                    pause();
                }
            }
        }
    }
}
