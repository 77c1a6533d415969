package io.tracklight.studio.live;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * The latest states, by ID, by age and in order of birth. Their bounds lie side by side in one array: to scan it takes
 * less than a moving layer would spend on keeping a spatial index. Not thread-safe.
 */
final class Roster {
    private static final int SMALLEST = 16;
    private static final Place ANYWHERE = new Place(
            Double.NEGATIVE_INFINITY,
            Double.NEGATIVE_INFINITY,
            Double.POSITIVE_INFINITY,
            Double.POSITIVE_INFINITY,
            null);

    /** The one that has been silent for longest comes first. */
    private Map<String, State> byId = new LinkedHashMap<>();

    /** With holes where features have gone. */
    private @Nullable State[] states = new State[SMALLEST];

    private long[] births = new long[SMALLEST];

    /** Four for each state: endless for one with no geometry, and NaN for a hole or one whose place is unknown. */
    private double[] bounds = new double[4 * SMALLEST];

    private int used;
    private int unplaced;
    private long weight;

    State put(Feature feature, long update, long received) {
        State old = byId.remove(feature.id());
        int at;
        if (old != null) {
            at = indexOf(old.birth());
            count(old.feature(), -1);
        } else {
            if (used == births.length) {
                repack();
            }
            at = used++;
            births[at] = update;
        }
        State state = new State(feature, births[at], update, received);
        byId.put(feature.id(), state);
        states[at] = state;
        setBounds(at, feature.given() == null ? ANYWHERE : feature.place());
        count(feature, 1);
        return state;
    }

    void remove(State state) {
        int at = indexOf(state.birth());
        byId.remove(state.feature().id());
        states[at] = null;
        setBounds(at, null);
        count(state.feature(), -1);
        if (births.length > SMALLEST && byId.size() < births.length / 4) {
            repack();
            // A hash table never shrinks by itself.
            byId = new LinkedHashMap<>(byId);
        }
    }

    private void count(Feature feature, int sign) {
        weight += sign * feature.weight();
        unplaced += feature.isUnplaced() ? sign : 0;
    }

    private void setBounds(int at, @Nullable Place place) {
        bounds[4 * at] = place == null ? Double.NaN : place.minX();
        if (place != null) {
            bounds[4 * at + 1] = place.minY();
            bounds[4 * at + 2] = place.maxX();
            bounds[4 * at + 3] = place.maxY();
        }
    }

    private void repack() {
        int kept = 0;
        for (int at = 0; at < used; at++) {
            if (states[at] != null) {
                states[kept] = states[at];
                births[kept] = births[at];
                System.arraycopy(bounds, 4 * at, bounds, 4 * kept++, 4);
            }
        }
        Arrays.fill(states, kept, used, null);
        used = kept;
        int capacity = Math.max(SMALLEST, kept + kept / 2);
        states = Arrays.copyOf(states, capacity);
        births = Arrays.copyOf(births, capacity);
        bounds = Arrays.copyOf(bounds, 4 * capacity);
    }

    /** Of the first state born then or later. */
    private int indexOf(long birth) {
        int at = Arrays.binarySearch(births, 0, used, birth);
        return at >= 0 ? at : -at - 1;
    }

    /**
     * Shows the states born in a range to a visitor, in order, until it returns false or a stretch is done.
     *
     * @param box leaves out those whose bounds miss it; null for none
     * @return the last birth that was dealt with; {@code until} once all are
     */
    long visit(long after, long until, @Nullable Envelope box, int stretch, Predicate<State> visitor) {
        int at = indexOf(after + 1);
        int last = indexOf(until + 1);
        for (int end = Math.min(last, at + stretch); at < end; ) {
            State state = box == null || nears(at, box) ? states[at] : null;
            at++;
            if (state != null && !visitor.test(state)) {
                break;
            }
        }
        return at >= last ? until : births[at - 1];
    }

    private boolean nears(int at, Envelope box) {
        return bounds[4 * at] <= box.getMaxX()
                && bounds[4 * at + 2] >= box.getMinX()
                && bounds[4 * at + 1] <= box.getMaxY()
                && bounds[4 * at + 3] >= box.getMinY();
    }

    /** West, south, east and north; null if nothing has a place. */
    @Nullable
    List<Double> extent() {
        Envelope all = new Envelope();
        for (int at = 0; at < 4 * used; at += 4) {
            if (Double.isFinite(bounds[at])) {
                all.expandToInclude(bounds[at], bounds[at + 1]);
                all.expandToInclude(bounds[at + 2], bounds[at + 3]);
            }
        }
        return all.isNull() ? null : List.of(all.getMinX(), all.getMinY(), all.getMaxX(), all.getMaxY());
    }

    @Nullable
    State get(String id) {
        return byId.get(id);
    }

    @Nullable
    State oldest() {
        return byId.isEmpty() ? null : byId.values().iterator().next();
    }

    int size() {
        return byId.size();
    }

    int unplaced() {
        return unplaced;
    }

    long weight() {
        return weight;
    }
}
