package io.tracklight.connector.socket;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Queue;

/** A client of a listening sender, with what it has not taken yet. Its owner guards it. */
final class Subscriber {
    private final SocketChannel channel;
    private final String name;
    private final SelectionKey key;
    private final Queue<ByteBuffer> backlog = new ArrayDeque<>();
    private long backlogBytes;
    private boolean stalled;
    private boolean inputEnded;

    Subscriber(Listener.Client client, Selector selector) throws IOException {
        channel = client.channel();
        name = client.name();
        key = channel.register(selector, SelectionKey.OP_READ, this);
    }

    /** The bytes must not change afterwards; subscribers share them. */
    void enqueue(byte[] bytes) {
        backlog.add(ByteBuffer.wrap(bytes));
        backlogBytes += bytes.length;
    }

    /** Reads and writes what can be without waiting. Returns false once the client is gone. */
    boolean serve(ByteBuffer scratch) {
        try {
            // A client with nothing to say may close its own side and go on reading.
            inputEnded = inputEnded || Tcp.discardInput(channel, scratch) < 0;
            for (ByteBuffer next = backlog.peek(); next != null; next = backlog.peek()) {
                backlogBytes -= channel.write(next);
                if (next.hasRemaining()) {
                    break;
                }
                backlog.remove();
            }
            stalled &= !backlog.isEmpty();
            key.interestOps((inputEnded ? 0 : SelectionKey.OP_READ) | (backlog.isEmpty() ? 0 : SelectionKey.OP_WRITE));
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
        return backlogBytes;
    }

    String name() {
        return name;
    }

    SocketChannel channel() {
        return channel;
    }
}
