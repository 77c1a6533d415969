package io.tracklight.testkit.contract;

import java.util.List;

/** Where a receiver's records come from. */
public interface Upstream extends Peer {
    /**
     * Offers each line, such as {@code r7,seven}, as a record or message. It is called on a thread of its own, and may
     * block until a receiver is there to take the lines.
     */
    void publish(List<String> lines) throws Exception;

    /** Whether what the node has not acknowledged is offered again, so that a fault in mid-flight loses nothing. */
    boolean redelivers();

    /** The node's connection has just been cut or closed, so the next lines are for the one that it has yet to make. */
    default void disconnected() {}

    /** False for a protocol that drops what a receiver does not take in time. */
    default boolean canBeHeldBack() {
        return true;
    }

    /** A line that the node cannot read; {@link #publish} gets it between good ones. */
    default String badLine() {
        return "bad,\"a quote\"that goes on";
    }

    /** Whether the server keeps each message until the node has acknowledged it. Its link is then a {@code TcpProxy}. */
    default boolean awaitsAcknowledgements() {
        return false;
    }
}
