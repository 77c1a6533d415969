package io.tracklight.studio.live;

import org.jspecify.annotations.Nullable;

/**
 * What the one pass over a broadcast message finds.
 *
 * @param id null if it has none
 * @param time in epoch milliseconds; null if it has none
 * @param propertiesFrom -1 where it has no properties
 */
record Message(
        String type,
        @Nullable String id,
        @Nullable Long time,
        byte[] text,
        int propertiesFrom,
        int propertiesTo,
        @Nullable Place given) {
    Feature feature(String knownAs, long at, Projection toWgs84) {
        return new Feature(knownAs, id != null, at, text, propertiesFrom, propertiesTo, given, toWgs84.onEarth(given));
    }
}
