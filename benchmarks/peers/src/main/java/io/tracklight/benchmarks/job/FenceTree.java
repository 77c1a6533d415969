package io.tracklight.benchmarks.job;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.ItemVisitor;
import org.locationtech.jts.index.strtree.STRtree;

/** Fences in an STRtree, numbered in the order of their IDs. Safe to share between threads. */
public final class FenceTree {
    public static final int[] NONE = {};

    private static final Map<String, FenceTree> LOADED = new ConcurrentHashMap<>();

    private final List<Fence> fences;
    private final STRtree tree = new STRtree();

    private record Entry(int number, Fence fence) {}

    private FenceTree(String path) {
        fences = FenceFile.read(path);
        for (int number = 0; number < fences.size(); number++) {
            Fence fence = fences.get(number);
            tree.insert(fence.area().getEnvelopeInternal(), new Entry(number, fence));
        }
        tree.build();
    }

    /** The one tree that all tasks of this process share for that file. */
    public static FenceTree of(String path) {
        return LOADED.computeIfAbsent(path, FenceTree::new);
    }

    public List<Fence> fences() {
        return fences;
    }

    /** The numbers of the fences that cover the point, in ascending order. */
    public int[] find(double x, double y) {
        Search search = new Search(new Coordinate(x, y));
        tree.query(new Envelope(x, x, y, y), search);
        int[] found = search.count == search.found.length ? search.found : Arrays.copyOf(search.found, search.count);
        Arrays.sort(found);
        return found;
    }

    /** Fills in the geofence's fields for one record that {@link Transitions} reports. */
    public void describe(Status status, int number, boolean within, FenceEvent event) {
        Fence fence = number == Transitions.NO_FENCE ? null : fences.get(number);
        event.within = within;
        event.status = status.name();
        event.fenceId = fence == null ? null : fence.id();
        event.fenceName = fence == null ? null : fence.name();
    }

    private static final class Search implements ItemVisitor {
        private final Coordinate point;
        private int[] found = NONE;
        private int count;

        Search(Coordinate point) {
            this.point = point;
        }

        @Override
        public void visitItem(Object item) {
            Entry entry = (Entry) item;
            if (entry.fence().covers(point)) {
                if (count == found.length) {
                    found = Arrays.copyOf(found, 2 * count + 1);
                }
                found[count++] = entry.number();
            }
        }
    }
}
