package io.tracklight.studio.live;

import io.tracklight.data.FieldType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A layer as the API lists it.
 *
 * @param needsCrs most of its numbers cannot be degrees
 * @param lastUpdate null if there has been none since the start
 * @param bbox null if no feature has a place
 * @param rejected messages that could not be read
 * @param problem why the last of them could not
 * @param evicted features that went before their time-out, for want of memory
 * @param historySkipped updates that the history had to leave out
 */
public record Summary(
        String name,
        String idProperty,
        int epsg,
        int timeoutSeconds,
        boolean needsCrs,
        int count,
        double updatesPerSecond,
        @Nullable Long lastUpdate,
        @Nullable List<Double> bbox,
        List<Field> fields,
        long updates,
        long rejected,
        @Nullable String problem,
        long evicted,
        long historySkipped) {
    /** The type is a model's {@code nType}. */
    public record Field(String name, FieldType type) {}
}
