package io.tracklight.studio.live;

/**
 * A feature as a layer holds it.
 *
 * @param birth the number of the update that brought its ID; it orders queries, and no later update changes it
 * @param update the number of this update
 * @param received when it came, in epoch milliseconds
 */
public record State(Feature feature, long birth, long update, long received) {}
