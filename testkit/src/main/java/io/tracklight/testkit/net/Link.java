package io.tracklight.testkit.net;

import java.io.Closeable;
import java.io.IOException;

/** The way between a node and its server, which a test can break. */
public interface Link extends Closeable {
    /** The server is gone: connections break, and new ones fail. */
    void cut() throws IOException;

    /** The server hangs: connections stay open, and nothing moves. */
    void stall() throws IOException;

    /** Ends a cut or a stall. */
    void restore() throws IOException;

    /** All that has passed so far, in both directions. */
    long bytesPassed();
}
