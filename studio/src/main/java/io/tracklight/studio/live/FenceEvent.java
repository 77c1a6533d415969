package io.tracklight.studio.live;

import org.jspecify.annotations.Nullable;

/**
 * An object's entry into a fence, its exit, or the like.
 *
 * @param key the same when a run repeats the event
 * @param fence its name, else its ID
 * @param x null, like y, where the object has no place in WGS 84
 */
public record FenceEvent(
        long key,
        long time,
        String id,
        String status,
        String fence,
        @Nullable Double x,
        @Nullable Double y) {
    public long weight() {
        return 256 + 2L * (id.length() + status.length() + fence.length());
    }

    public void write(JsonText out) {
        out.raw("{\"time\":").number(time).raw(",\"id\":").value(id);
        out.raw(",\"status\":").value(status).raw(",\"fence\":").value(fence);
        out.raw(",\"x\":").value(x).raw(",\"y\":").value(y).raw("}");
    }
}
