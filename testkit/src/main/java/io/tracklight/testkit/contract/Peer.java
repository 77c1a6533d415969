package io.tracklight.testkit.contract;

import io.tracklight.testkit.net.Link;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/** A test's handle on the real server at the other end of a node, with a queue, topic or table that is this test's own. */
public interface Peer extends Closeable {
    /**
     * The node's own keys as JSON members without the braces; single quotes stand for double ones. The suite adds CSV
     * as {@code reader} or {@code formatter}, and {@code metadata} with the text fields {@code id} and {@code value},
     * where the node has such a key and these do not give it.
     */
    String keys();

    /**
     * The way from the node to the server, usually a {@code TcpProxy} that {@link #keys} names; the suite closes it.
     * Empty where the node connects to nothing, as when it listens or reads files.
     */
    Optional<Link> link();

    /** Whether records keep their order on this way. */
    default boolean keepsOrder() {
        return true;
    }

    /** The most that the node, its library and the system's buffers may hold while the other side takes nothing. */
    default int mostBytesHeld() {
        return 12 << 20;
    }

    /** The length of each record in a flood of twice {@link #mostBytesHeld}. */
    default int floodRecordBytes() {
        return 16 << 10;
    }

    @Override
    default void close() throws IOException {}
}
