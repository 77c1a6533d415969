package io.tracklight.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.node.Internal;

/** Why a record is rejected, in the two parts that {@link io.tracklight.node.Rejects} takes. */
@Internal
public record Problem(String reason, String detail) {
    private static final int LONGEST_QUOTE = 120;

    /** The start of a value, to show in a detail. */
    public static String quote(byte[] bytes, int from, int length) {
        String text = new String(bytes, from, Math.min(length, LONGEST_QUOTE), UTF_8);
        return "`" + text + (length > LONGEST_QUOTE ? "...`" : "`");
    }
}
