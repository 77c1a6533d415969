package io.tracklight.connector.websocket;

import java.util.regex.Pattern;

/** What a sender to a live layer and the studio must agree on. */
public final class LayerProtocol {
    public static final int LONGEST_MESSAGE = 1 << 20;
    public static final String NAME_RULE =
            "up to 100 letters, digits, spaces, `_`, `-` and `.`, with no space or `.` at the start";

    private static final Pattern NAME = Pattern.compile("(?![ .])[\\p{L}\\p{M}\\p{N} _.-]{1,100}");

    private LayerProtocol() {}

    public static boolean isName(String layer) {
        return NAME.matcher(layer).matches();
    }
}
