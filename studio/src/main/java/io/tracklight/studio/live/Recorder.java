package io.tracklight.studio.live;

/** Where the layers' past goes. No call may wait. */
public interface Recorder {
    /**
     * Takes a feature, or counts it as skipped.
     *
     * @param epsg the CRS of its text; 0 while that is in doubt
     */
    void record(String layer, Feature feature, int epsg);

    void record(String layer, FenceEvent event);

    /** How many of the layer's features and events it has had to leave out since the start. */
    long skipped(String layer);

    void forget(String layer);
}
