package io.tracklight.studio.web;

/** Ends a request with an HTTP status and a sentence for the user. */
public final class Refusal extends RuntimeException {
    private final int status;

    public Refusal(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    public int status() {
        return status;
    }
}
