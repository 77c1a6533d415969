package io.tracklight.client;

/**
 * Hears of a layer's changes, on one thread. While it keeps up it gets every update. One that falls behind gets each
 * feature's latest state instead, and never slows the stream.
 */
@FunctionalInterface
public interface LayerListener {
    void onFeature(LiveFeature feature);

    /** All that it has heard is void, and the present states follow. This starts each connection. */
    default void onReset() {}

    /** The feature has timed out, or has made room for others. */
    default void onRemoved(String id) {}

    default void onFenceEvent(FenceEvent event) {}

    /** The connection has failed, or another of these methods has thrown. The subscription connects again. */
    default void onError(Exception error) {
        System.getLogger(LayerListener.class.getName())
                .log(System.Logger.Level.WARNING, "listening to a layer failed, and is tried again: " + error);
    }
}
