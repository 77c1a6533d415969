package io.tracklight.operators.tracks;

import io.tracklight.data.Hash;
import io.tracklight.geo.Spot;
import io.tracklight.time.EventTimes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object that a {@link ProximityMapper} knows, at its latest position. */
final class Mover {
    /** The same on every replay and at any parallelism. */
    static final Comparator<Mover> ORDER =
            Comparator.<Mover, String>comparing(mover -> mover.id).thenComparing(mover -> mover.key, Arrays::compare);

    final int slot;
    /** Its group and ID. */
    final byte[] key;

    final Spot spot = new Spot();
    /** Those that it has met and not yet parted from. */
    final List<Mover> partners = new ArrayList<>(0);

    byte[] group = {};
    long groupHash;
    String id = "";
    long time = EventTimes.NEVER;

    /** Whether it has moved since the pairs were last settled. */
    boolean moved;
    /** The number of the last search that found it to be a partner already. */
    long search;

    // Its place in the grid.
    long cell;
    boolean inGrid;

    @Nullable
    Mover next;

    @Nullable
    Mover previous;

    Mover(int slot, byte[] key) {
        this.slot = slot;
        this.key = key;
    }

    void name(byte[] newGroup, String newId) {
        group = newGroup;
        groupHash = Hash.of(group, 0, group.length);
        id = newId;
    }
}
