package io.tracklight.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Bytes;
import io.tracklight.node.Inlet;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Keeps what a feed writes, in place of a journal. */
public final class RecordingInlet implements Inlet {
    /** How a connection stands. */
    public enum Ending {
        OPEN,
        CLEAN,
        BROKEN
    }

    /** All that one connection has brought so far. */
    public record Received(String peer, String text, Ending ending) {}

    private final List<Stream> streams = new ArrayList<>();
    private final List<String> messages = new ArrayList<>();
    private int syncs;
    private boolean full;
    private boolean finished;

    private final class Stream implements Connection {
        private final String peer;
        private final Bytes bytes = new Bytes(256);
        private Ending ending = Ending.OPEN;

        Stream(String peer) {
            this.peer = peer;
        }

        @Override
        public void write(byte[] more, int from, int length) throws InterruptedIOException {
            synchronized (RecordingInlet.this) {
                awaitRoom();
                bytes.append(more, from, length);
            }
        }

        @Override
        public void end(boolean clean) {
            synchronized (RecordingInlet.this) {
                ending = clean ? Ending.CLEAN : Ending.BROKEN;
            }
        }
    }

    @Override
    public synchronized Connection connect(String peer) {
        Stream stream = new Stream(peer);
        streams.add(stream);
        return stream;
    }

    @Override
    public synchronized void message(String peer, Map<String, String> attributes, byte[] bytes, int from, int length)
            throws InterruptedIOException {
        awaitRoom();
        messages.add(new String(bytes, from, length, UTF_8));
    }

    @Override
    public synchronized void reject(String peer, String reason, byte[] message, long identity)
            throws InterruptedIOException {
        awaitRoom();
        messages.add("rejected: " + reason);
    }

    private synchronized void awaitRoom() throws InterruptedIOException {
        try {
            while (full) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    @Override
    public synchronized void sync() {
        syncs++;
    }

    @Override
    public synchronized boolean isFull() {
        return full;
    }

    /** While it is full, writes block. */
    public synchronized void setFull(boolean isFull) {
        full = isFull;
        notifyAll();
    }

    @Override
    public synchronized void finish() {
        finished = true;
    }

    /** In the order that they were made. */
    public synchronized List<Received> connections() {
        return streams.stream()
                .map(stream -> new Received(stream.peer, stream.bytes.toString(), stream.ending))
                .toList();
    }

    /** The text of each connection. */
    public List<String> texts() {
        return connections().stream().map(Received::text).toList();
    }

    public synchronized List<String> messages() {
        return List.copyOf(messages);
    }

    public synchronized int syncs() {
        return syncs;
    }

    public synchronized boolean isFinished() {
        return finished;
    }
}
