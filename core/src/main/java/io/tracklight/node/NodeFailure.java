package io.tracklight.node;

/** Stops the run, because waiting or retrying cannot help. The message gives the cause and the cure. */
public sealed class NodeFailure extends RuntimeException {
    /** Standard output takes no more. Where it is a pipe, its reader has seen enough, which is no error. */
    public static final class OutputClosed extends NodeFailure {
        public OutputClosed() {
            super("standard output is closed or full");
        }
    }

    public NodeFailure(String message) {
        super(message);
    }

    public NodeFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
