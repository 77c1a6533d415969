package io.tracklight.operators.windows;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.Hash;
import io.tracklight.data.Origins;
import io.tracklight.keyed.KeyTable;
import java.util.List;

/**
 * The open panes of a task. A pane sums up records that share all their windows, so a record is added once however
 * many windows hold it. A key's panes form a list by their starts, whose ends are two words of the key's slot.
 */
final class Panes {
    /** The words of a key's slot that belong to this class. */
    static final int KEY_WORDS = 2;

    private static final int OLDEST = 0;
    private static final int NEWEST = 1;

    // A pane's own words. Its digest stands for the set of its records.
    private static final int OLDER = 0;
    private static final int NEWER = 1;
    private static final int START = 2;
    private static final int EARLIEST = 3;
    private static final int LATEST = 4;
    private static final int DIGEST = 5;

    private final KeyTable keys;
    private final Slab slab = new Slab();
    private final Accumulator[] accumulators;
    private final int lastWord;

    @SuppressWarnings("UnusedVariable") // Keeps the reads of warm() from being optimised away.
    private long warmed;

    Panes(KeyTable keys, List<Aggregate> aggregates) {
        this.keys = keys;
        slab.reserve(DIGEST + 1);
        accumulators = aggregates.stream().map(each -> each.accumulator(slab)).toArray(Accumulator[]::new);
        lastWord = slab.reserve(0) - 1;
    }

    int oldest(int slot) {
        return (int) keys.get(slot, OLDEST);
    }

    int newest(int slot) {
        return (int) keys.get(slot, NEWEST);
    }

    int older(int pane) {
        return (int) slab.get(pane, OLDER);
    }

    int newer(int pane) {
        return (int) slab.get(pane, NEWER);
    }

    long start(int pane) {
        return slab.get(pane, START);
    }

    /** The time of its earliest record. */
    long earliest(int pane) {
        return slab.get(pane, EARLIEST);
    }

    long latest(int pane) {
        return slab.get(pane, LATEST);
    }

    long digest(int pane) {
        return slab.get(pane, DIGEST);
    }

    /** Reads each key's newest pane in a loop with nothing else in it, so that the cache misses overlap. */
    void warm(int[] slots) {
        long read = 0;
        for (int slot : slots) {
            int pane = slot == KeyTable.ABSENT ? Slab.NONE : newest(slot);
            read += pane == Slab.NONE ? 0 : start(pane) + slab.get(pane, lastWord);
        }
        warmed = read;
    }

    /** The key's pane with that start, which is made if there is none. */
    int at(int slot, long start) {
        int pane = newest(slot);
        while (pane != Slab.NONE && start(pane) > start) {
            pane = older(pane);
        }
        return pane != Slab.NONE && start(pane) == start ? pane : insertAfter(slot, pane, start);
    }

    int insertAfter(int slot, int older, long start) {
        int pane = loose();
        slab.set(pane, START, start);
        link(slot, pane, older == Slab.NONE ? oldest(slot) : newer(older));
        link(slot, older, pane);
        return pane;
    }

    /** An empty pane that belongs to no key. */
    int loose() {
        int pane = slab.take();
        slab.set(pane, EARLIEST, Long.MAX_VALUE);
        slab.set(pane, LATEST, Long.MIN_VALUE);
        return pane;
    }

    private void link(int slot, int older, int newer) {
        if (older == Slab.NONE) {
            keys.set(slot, OLDEST, newer);
        } else {
            slab.set(older, NEWER, newer);
        }
        if (newer == Slab.NONE) {
            keys.set(slot, NEWEST, older);
        } else {
            slab.set(newer, OLDER, older);
        }
    }

    void remove(int slot, int pane) {
        link(slot, older(pane), newer(pane));
        release(pane);
    }

    void release(int pane) {
        for (Accumulator accumulator : accumulators) {
            accumulator.clear(pane);
        }
        slab.release(pane);
    }

    /** Takes in a record's time. Its values follow with {@link #add}. */
    void cover(int pane, long time) {
        slab.set(pane, EARLIEST, Math.min(earliest(pane), time));
        slab.set(pane, LATEST, Math.max(latest(pane), time));
    }

    /** Adds each of those rows to its pane, unless that is {@link Slab#NONE}. */
    void add(Batch batch, int[] paneOfRow, int from, int to) {
        Origins origins = batch.origins();
        for (int row = from; row < to; row++) {
            if (paneOfRow[row] != Slab.NONE) {
                int origin = batch.origin(row);
                long place = Hash.combine(origins.sources()[origin].identity(), origins.places()[origin]);
                slab.add(paneOfRow[row], DIGEST, Hash.combine(place + origins.parts()[origin], batch.branch(row)));
            }
        }
        for (Accumulator accumulator : accumulators) {
            accumulator.add(batch, paneOfRow, from, to);
        }
    }

    void merge(int into, int from) {
        cover(into, earliest(from));
        cover(into, latest(from));
        slab.add(into, DIGEST, digest(from));
        for (Accumulator accumulator : accumulators) {
            accumulator.merge(into, from);
        }
    }

    void write(int pane, ColumnBuilder[] figures, int row) {
        for (int i = 0; i < figures.length; i++) {
            accumulators[i].write(pane, figures[i], row);
        }
    }

    void save(int slot, Bytes out) {
        for (int pane = oldest(slot); pane != Slab.NONE; pane = newer(pane)) {
            for (int word = START; word <= DIGEST; word++) {
                out.appendLong(slab.get(pane, word));
            }
            for (Accumulator accumulator : accumulators) {
                accumulator.save(pane, out);
            }
        }
    }

    /** Reads to the end. */
    void load(int slot, BytesReader in) {
        while (in.hasMore()) {
            int pane = insertAfter(slot, newest(slot), 0);
            for (int word = START; word <= DIGEST; word++) {
                slab.set(pane, word, in.readLong());
            }
            for (Accumulator accumulator : accumulators) {
                accumulator.load(pane, in);
            }
        }
    }
}
