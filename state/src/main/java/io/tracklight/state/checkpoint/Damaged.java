package io.tracklight.state.checkpoint;

import java.io.IOException;

/** A checkpoint's files are not what was written. */
final class Damaged extends IOException {
    Damaged(String message) {
        super(message);
    }
}
