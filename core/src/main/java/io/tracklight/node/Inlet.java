package io.tracklight.node;

import java.io.IOException;
import java.util.Map;

/**
 * The way into a receiver's journal, safe for any thread. Writes block while the journal is full or cannot be written,
 * and throw {@link java.io.InterruptedIOException} when the thread is interrupted or the run stops.
 */
public interface Inlet {
    /** The identity of a message that cannot be known again. */
    long NO_IDENTITY = 0;

    /**
     * With {@link #NUMBER}, the attribute that identifies a message which its source may send again. A message counts
     * only the first time that the journal has that series and number. It is for a source that replays far more than
     * {@link #lastIdentities} holds.
     */
    String SERIES = "\0series";

    /** A whole number in decimal. Numbers that follow each other in a {@link #SERIES} take no room to remember. */
    String NUMBER = "\0number";

    /** A connection's bytes are of no use any more: drop the peer, and end the connection as broken. */
    final class Refused extends IOException {
        public Refused(String why) {
            super(why);
        }
    }

    /** Bytes of one connection, cut anywhere; the format finds the records in them. For one thread at a time. */
    interface Connection {
        void write(byte[] bytes, int from, int length) throws IOException;

        /**
         * No more will come.
         *
         * @param clean the peer ended in good order, so a last line without its line end is a record; otherwise it is
         *     a fragment, and goes to the dead letters
         */
        void end(boolean clean) throws IOException;
    }

    /** Starts a stream of bytes. The peer's name, such as {@code 10.0.0.5:9527}, appears in dead letters. */
    Connection connect(String peer) throws IOException;

    /** Takes one whole message, which may hold several records. */
    default void message(String peer, byte[] bytes, int from, int length) throws IOException {
        message(peer, Map.of(), bytes, from, length);
    }

    /** Takes a message with the values that came beside it, such as its topic, for fields that name an attribute. */
    void message(String peer, Map<String, String> attributes, byte[] bytes, int from, int length) throws IOException;

    /** Takes several messages, at far less cost than one by one. */
    default void messages(Messages messages) throws IOException {
        for (int i = 0; i < messages.count(); i++) {
            message(
                    messages.peer(i),
                    messages.attributes(i),
                    messages.buffer().array(),
                    messages.start(i),
                    messages.length(i));
        }
    }

    /** Takes a message that holds no records, for the dead letters. The reason is as for {@link Rejects#reject}. */
    default void reject(String peer, String reason, byte[] message) throws IOException {
        reject(peer, reason, message, NO_IDENTITY);
    }

    void reject(String peer, String reason, byte[] message, long identity) throws IOException;

    /**
     * The identities of the last messages that had one, oldest first, those of earlier runs included. A message and its
     * identity are kept or lost together, so a feed can tell by them what a peer sends for the second time. It reads
     * the journal, so ask once for each connection.
     */
    default long[] lastIdentities() throws IOException {
        return new long[0];
    }

    /** Returns once all that was written is on disk. Call it before acknowledging anything to the peer. */
    void sync() throws IOException;

    /** Whether a write would block, for protocols that can tell the peer to come back later. */
    boolean isFull();

    /** Ends a {@code --once} run's intake: all that was there has been written. */
    void finish();

    /** Stops the run, from a feed's own thread. */
    default void fail(NodeFailure failure) {
        throw failure;
    }
}
