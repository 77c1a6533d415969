package io.tracklight.data;

/** What kind of position a stream's records have. */
public enum FeatureType {
    POINT,
    LINE,
    REGION,
    TABULAR
}
