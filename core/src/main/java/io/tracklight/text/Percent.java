package io.tracklight.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;

/** Writes text into any part of a URL. */
public final class Percent {
    private Percent() {}

    /** A space becomes {@code %20}, since only a query reads {@code +} as one. */
    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
