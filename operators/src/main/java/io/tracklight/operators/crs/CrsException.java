package io.tracklight.operators.crs;

/** A CRS is unknown, or positions cannot be taken from one to another. The message is written for users. */
public final class CrsException extends RuntimeException {
    public CrsException(String message) {
        super(message);
    }
}
