package io.tracklight.connector.socket;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayDeque;
import java.util.Queue;

/** A client of a listening sender, with what it has not taken yet. Its owner guards it. */
final class Subscriber {
    private final Wire wire;
    private final String name;
    private final SelectionKey key;
    private final Queue<ByteBuffer> backlog = new ArrayDeque<>();
    private long enqueued;
    private boolean stalled;
    private boolean inputEnded;

    Subscriber(Listener.Client client, Selector selector) throws IOException {
        wire = client.wire();
        name = client.name();
        key = wire.register(selector, this);
    }

    /** The bytes must not change afterwards; subscribers share them. */
    void enqueue(byte[] bytes) {
        if (bytes.length > 0) {
            backlog.add(ByteBuffer.wrap(bytes));
            enqueued += bytes.length;
        }
    }

    /** Reads and writes what can be without waiting. Returns false once the client is gone. */
    boolean serve(ByteBuffer scratch) {
        try {
            // A client with nothing to say may close its own side and go on reading.
            inputEnded = inputEnded || wire.discardInput(scratch) < 0;
            for (ByteBuffer next = backlog.peek(); next != null; next = backlog.peek()) {
                if (!wire.write(next)) {
                    break;
                }
                backlog.remove();
            }
            stalled &= !backlog.isEmpty();
            key.interestOps(
                    (inputEnded ? 0 : SelectionKey.OP_READ) | (wire.waitsForRoom() ? SelectionKey.OP_WRITE : 0));
            return true;
        } catch (IOException gone) {
            return false;
        }
    }

    /** It gets nothing more until it has taken its backlog. */
    void stall() {
        stalled = true;
    }

    boolean isStalled() {
        return stalled;
    }

    /** Whether it may have left; only a write can tell. */
    boolean hasEndedInput() {
        return inputEnded;
    }

    long backlogBytes() {
        // TLS can hold the end of a buffer that it has taken whole.
        return backlog.isEmpty() ? 0 : Math.max(1, enqueued - wire.written());
    }

    String name() {
        return name;
    }

    Wire wire() {
        return wire;
    }
}
