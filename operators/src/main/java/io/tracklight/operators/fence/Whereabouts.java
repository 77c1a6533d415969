package io.tracklight.operators.fence;

import io.tracklight.data.TextColumn;
import io.tracklight.keyed.IntLists;
import io.tracklight.keyed.KeyTable;
import io.tracklight.node.Stateful;
import io.tracklight.time.EventTimes;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a task knows of each object: its stays, in the order of their fences' IDs, and what else is {@link Remembered}. An
 * object is known by its slot. {@link StateHeader} describes the stored form.
 */
final class Whereabouts {
    private static final int STAYS = 0;

    private final KeyTable objects;
    private final IntLists lists = new IntLists();
    private final Set<Remembered> remembered;
    private final Remembered[] things;

    /** By thing, its word in a slot, or 0. A value is kept as its distance from unknown, so that a new slot knows nothing. */
    private final int[] words = new int[Remembered.values().length];

    private final boolean timedStays;
    private final int width;
    private FenceCatalog catalog;

    /** The stays that {@link #keep} has gathered. */
    private int[] kept = new int[Stay.TIMED_WIDTH];

    private int keptSize;

    @SuppressWarnings("unused") // Keeps the compiler from dropping loads that only warm the cache.
    private int warmed;

    Whereabouts(FenceCatalog catalog, Set<Remembered> remembered, boolean timedStays) {
        this.catalog = catalog;
        this.remembered = remembered;
        this.timedStays = timedStays;
        things = remembered.stream().sorted().toArray(Remembered[]::new);
        for (int i = 0; i < things.length; i++) {
            words[things[i].ordinal()] = 1 + i;
        }
        width = timedStays ? Stay.TIMED_WIDTH : 1;
        objects = new KeyTable(1 + things.length);
    }

    /** What the fence numbers here stand for. */
    FenceCatalog catalog() {
        return catalog;
    }

    int size() {
        return objects.size();
    }

    void find(TextColumn ids, int[] slots) {
        objects.find(ids, slots);
        // Loading the lists in a loop of their own lets their cache misses overlap.
        int loaded = 0;
        for (int row = 0; timedStays && row < ids.size(); row++) {
            long list = slots[row] == KeyTable.ABSENT ? IntLists.EMPTY : stays(slots[row]);
            loaded += list == IntLists.EMPTY ? 0 : lists.get(list, 0) + lists.get(list, Stay.TIMED_WIDTH - 1);
        }
        warmed = loaded;
    }

    int add(byte[] id, int from, int length) {
        return objects.add(id, from, length);
    }

    private boolean remembers(Remembered thing) {
        return words[thing.ordinal()] != 0;
    }

    /** Unknown for a thing that is not remembered. */
    long get(int slot, Remembered thing) {
        return remembers(thing) ? objects.get(slot, words[thing.ordinal()]) + thing.unknown : thing.unknown;
    }

    /** Does nothing for a thing that is not remembered. */
    void set(int slot, Remembered thing, long value) {
        if (remembers(thing)) {
            objects.set(slot, words[thing.ordinal()], value - thing.unknown);
        }
    }

    /** The object's stays, as a list for {@link #count}, {@link #fence} and {@link #read}. */
    long stays(int slot) {
        return objects.get(slot, STAYS);
    }

    int count(long list) {
        return timedStays ? IntLists.size(list) / Stay.TIMED_WIDTH : IntLists.size(list);
    }

    int fence(long list, int index) {
        return lists.get(list, width * index);
    }

    boolean hasStay(long list, int fence) {
        for (int i = 0; i < count(list); i++) {
            if (fence(list, i) == fence) {
                return true;
            }
        }
        return false;
    }

    void read(long list, int index, Stay stay) {
        stay.open(fence(list, index), Stay.INSIDE);
        if (timedStays) {
            int at = width * index;
            stay.flags = lists.get(list, at + 1);
            stay.since = (long) lists.get(list, at + 2) << 32 | Integer.toUnsignedLong(lists.get(list, at + 3));
            stay.changingSince = (long) lists.get(list, at + 4) << 32 | Integer.toUnsignedLong(lists.get(list, at + 5));
        }
    }

    /** Gathers a stay for the next {@link #replaceStays}, unless there is nothing to it. */
    void keep(Stay stay) {
        if (timedStays ? stay.flags == 0 : !stay.is(Stay.INSIDE)) {
            return;
        }
        if (keptSize == kept.length) {
            kept = Arrays.copyOf(kept, 2 * keptSize);
        }
        kept[keptSize++] = stay.fence;
        if (timedStays) {
            kept[keptSize++] = stay.flags;
            kept[keptSize++] = (int) (stay.since >> 32);
            kept[keptSize++] = (int) stay.since;
            kept[keptSize++] = (int) (stay.changingSince >> 32);
            kept[keptSize++] = (int) stay.changingSince;
        }
    }

    void replaceStays(int slot) {
        long before = stays(slot);
        long after = lists.replace(before, kept, 0, keptSize);
        if (after != before) {
            objects.set(slot, STAYS, after);
        }
        keptSize = 0;
    }

    /** Makes the object as good as new. */
    void clear(int slot) {
        replaceStays(slot);
        for (Remembered thing : things) {
            set(slot, thing, thing.unknown);
        }
    }

    /** Forgets the objects that have been silent for that long by now. */
    void forgetSilent(long now, long silence) {
        for (int slot = objects.next(KeyTable.ABSENT); slot != KeyTable.ABSENT; slot = objects.next(slot)) {
            long heard = get(slot, Remembered.HEARD);
            if (heard == EventTimes.NEVER) {
                // An earlier run did not note it, so its silence starts now.
                set(slot, Remembered.HEARD, now);
            } else if (Stay.between(heard, now) >= silence) {
                replaceStays(slot);
                objects.remove(slot);
            }
        }
    }

    /**
     * Goes on with other fences in force. Stays go by fence ID, and the fences that are gone stay in the catalog.
     *
     * @param expected more fences that stays are about to refer to
     */
    void adopt(FenceCatalog inForce, Collection<FenceCatalog.Label> expected) {
        Map<Integer, FenceCatalog.Label> occupied = occupied();
        catalog = inForce.including(
                Stream.concat(occupied.values().stream(), expected.stream()).toList());
        int[] numbers = numbers(occupied);
        Stay stay = new Stay();
        for (int slot = objects.next(KeyTable.ABSENT); slot != KeyTable.ABSENT; slot = objects.next(slot)) {
            long list = stays(slot);
            for (int i = 0; i < count(list); i++) {
                read(list, i, stay);
                stay.fence = numbers[stay.fence];
                keep(stay);
            }
            replaceStays(slot);
        }
    }

    /** The fences that some object has a stay with, by number. */
    private Map<Integer, FenceCatalog.Label> occupied() {
        BitSet occupied = new BitSet(catalog.none());
        for (int slot = objects.next(KeyTable.ABSENT); slot != KeyTable.ABSENT; slot = objects.next(slot)) {
            long list = stays(slot);
            for (int i = 0; i < count(list); i++) {
                occupied.set(fence(list, i));
            }
        }
        Map<Integer, FenceCatalog.Label> labels = new LinkedHashMap<>();
        occupied.stream().forEach(fence -> labels.put(fence, catalog.label(fence)));
        return labels;
    }

    /** Today's number for each earlier one. */
    private int[] numbers(Map<Integer, FenceCatalog.Label> earlier) {
        int[] numbers =
                new int[1 + earlier.keySet().stream().max(Integer::compare).orElse(0)];
        earlier.forEach((number, label) -> numbers[number] = catalog.numberOf(label));
        return numbers;
    }

    StateHeader header(byte[] fingerprints) {
        return new StateHeader(remembered, timedStays, occupied(), fingerprints);
    }

    void save(Stateful.Entries entries) {
        Stay stay = new Stay();
        objects.save(entries, (slot, value) -> {
            for (Remembered thing : things) {
                value.appendLong(get(slot, thing));
            }
            long list = stays(slot);
            value.appendVarInt(count(list));
            for (int i = 0; i < count(list); i++) {
                read(list, i, stay);
                StateHeader.writeStay(stay, timedStays, value);
            }
        });
    }

    /** What the options no longer need is dropped, and what they need anew starts unknown. */
    Stateful.Loader restore(StateHeader header, FenceCatalog inForce) {
        adopt(inForce, header.fences().values());
        int[] numbers = numbers(header.fences());
        Remembered[] stored = header.remembered().toArray(Remembered[]::new);
        Stay stay = new Stay();
        return (key, from, length, value) -> {
            int slot = add(key, from, length);
            for (Remembered thing : stored) {
                set(slot, thing, value.readLong());
            }
            for (int left = value.readVarInt(); left > 0; left--) {
                header.readStay(value, stay);
                stay.fence = numbers[stay.fence];
                keep(stay);
            }
            replaceStays(slot);
        };
    }
}
