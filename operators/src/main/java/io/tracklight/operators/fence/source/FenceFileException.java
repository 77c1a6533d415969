package io.tracklight.operators.fence.source;

import java.io.IOException;

/** What is wrong with a fence file, in words for users. */
final class FenceFileException extends IOException {
    static final String DAMAGED = "the file is damaged or of another kind; check `type`, or export the file again";
    static final String SET_CHARSET =
            "set `charset` beside `server` to the file's encoding, such as `GBK` or `windows-1252`";

    private final String hint;

    FenceFileException(String message, String hint) {
        super(message);
        this.hint = hint;
    }

    static FenceFileException damaged(String message) {
        return new FenceFileException(message, DAMAGED);
    }

    String hint() {
        return hint;
    }
}
