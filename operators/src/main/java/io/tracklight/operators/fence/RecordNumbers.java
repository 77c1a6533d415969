package io.tracklight.operators.fence;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Hash;
import io.tracklight.model.Spelling;
import io.tracklight.node.NodeFailure;
import io.tracklight.operators.fence.source.Fence;
import io.tracklight.operators.fence.source.FenceSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryComponentFilter;
import org.locationtech.jts.geom.LinearRing;

/**
 * Guards state that was saved while fence IDs were record numbers. Reordering the file gives a number to another fence,
 * and objects that never moved would seem to leave one fence and enter the next. So a fingerprint of every fence is
 * saved too: a number may get a new name or a new shape, but not both, and not a fence that had another number.
 */
final class RecordNumbers {
    private record Fingerprint(long name, long shape) {
        static Fingerprint of(Fence fence) {
            // A sum stays the same when a ring is turned round or starts elsewhere.
            long[] shape = {0};
            fence.shape().apply((GeometryComponentFilter) part -> {
                if (part instanceof LinearRing ring) {
                    for (int i = 1; i < ring.getNumPoints(); i++) {
                        Coordinate vertex = ring.getCoordinateN(i);
                        shape[0] += Hash.combine(
                                Hash.combine(0, Double.doubleToLongBits(vertex.x)), Double.doubleToLongBits(vertex.y));
                    }
                }
            });
            return new Fingerprint(fence.name() == null ? 0 : Hash.of(fence.name()), shape[0]);
        }
    }

    private final FenceSet fences;
    private final Lazy<byte[]> fingerprints = new Lazy<>(this::makeFingerprints);

    RecordNumbers(FenceSet fences) {
        this.fences = fences;
    }

    /** What to save with the state; empty unless the IDs are record numbers. */
    byte[] fingerprints() {
        return fingerprints.get();
    }

    /** Throws if an ID of the saved state now stands for another fence. */
    void requireSameFences(byte[] saved) {
        if (saved.length == 0 || Arrays.equals(saved, fingerprints())) {
            return;
        }
        Map<Long, Fingerprint> before = new HashMap<>();
        for (BytesReader reader = new BytesReader(saved); reader.hasMore(); ) {
            before.put(reader.readLong(), new Fingerprint(reader.readLong(), reader.readLong()));
        }
        Map<Fingerprint, Integer> missing = new HashMap<>();
        before.values().forEach(old -> missing.merge(old, 1, Integer::sum));
        Map<Fence, Fingerprint> changed = new LinkedHashMap<>();
        for (Fence fence : fences.fences()) {
            Fingerprint now = Fingerprint.of(fence);
            if (now.equals(before.get(Hash.of(fence.id())))) {
                missing.computeIfPresent(now, (same, count) -> count == 1 ? null : count - 1);
            } else {
                changed.put(fence, now);
            }
        }
        changed.forEach((fence, now) -> {
            Fingerprint old = before.get(Hash.of(fence.id()));
            if (missing.containsKey(now) || (old != null && old.name != now.name && old.shape != now.shape)) {
                throw refusal(fence);
            }
        });
    }

    private byte[] makeFingerprints() {
        Bytes all = new Bytes(0);
        if (fences.idsAreRecordNumbers()) {
            for (Fence fence : fences.fences()) {
                Fingerprint fingerprint = Fingerprint.of(fence);
                all.appendLong(Hash.of(fence.id()));
                all.appendLong(fingerprint.name);
                all.appendLong(fingerprint.shape);
            }
        }
        return all.toArray();
    }

    private static NodeFailure refusal(Fence fence) {
        String name = fence.name() == null ? "" : " (now " + Spelling.quote(fence.name()) + ")";
        return new NodeFailure(
                "the saved state knows fences by their record numbers, and fence "
                        + Spelling.quote(fence.id()) + name
                        + " is not the one it was, so objects would get false events."
                        + " Put the fences back in their old order, adding and removing only at the end, or run with --fresh"
                        + " to start over. With `fenceID` set to an attribute that identifies each fence, order does not matter");
    }
}
