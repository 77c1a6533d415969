package io.tracklight.node;

/** Stops the run, because waiting or retrying cannot help. The message gives the cause and the cure. */
public final class NodeFailure extends RuntimeException {
    public NodeFailure(String message) {
        super(message);
    }

    public NodeFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
