package io.tracklight.node;

/** Ends the planning of a node whose problems have been reported. */
public final class Unplannable extends RuntimeException {
    public Unplannable() {
        super(null, null, false, false);
    }
}
