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

    /** A view for one test of a link that many use: it counts from now, and closing it only restores the link. */
    default Link borrow() {
        Link lender = this;
        long before = bytesPassed();
        return new Link() {
            @Override
            public void cut() throws IOException {
                lender.cut();
            }

            @Override
            public void stall() throws IOException {
                lender.stall();
            }

            @Override
            public void restore() throws IOException {
                lender.restore();
            }

            @Override
            public long bytesPassed() {
                return lender.bytesPassed() - before;
            }

            @Override
            public void close() throws IOException {
                lender.restore();
            }
        };
    }
}
