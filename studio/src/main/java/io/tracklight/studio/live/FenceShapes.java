package io.tracklight.studio.live;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A layer's fences, each as a GeoJSON Feature in WGS 84. Safe for any thread. */
final class FenceShapes {
    private static final int OVERHEAD_BYTES = 32;

    private final Allowance allowance;
    private final List<byte[]> features = new ArrayList<>();
    private long edition;
    private boolean closed;

    FenceShapes(Allowance allowance) {
        this.allowance = allowance;
    }

    /** False if there is no room for it. */
    synchronized boolean add(String id, @Nullable String name, Place place) {
        if (closed || allowance.isExceeded()) {
            return false;
        }
        JsonText out = new JsonText().raw("{\"type\":\"Feature\",\"properties\":{\"id\":");
        Place.write(place, out.value(id).raw(",\"name\":").value(name).raw("},\"geometry\":"));
        features.add(out.raw("}").bytes().toArray());
        allowance.use(OVERHEAD_BYTES + out.bytes().size());
        edition++;
        return true;
    }

    synchronized void clear() {
        edition += features.isEmpty() ? 0 : 1;
        features.forEach(feature -> allowance.use(-OVERHEAD_BYTES - feature.length));
        features.clear();
    }

    synchronized void close() {
        closed = true;
        clear();
    }

    synchronized List<byte[]> all() {
        return List.copyOf(features);
    }

    /** Changes whenever they do. */
    synchronized long edition() {
        return edition;
    }
}
