package io.tracklight.keyed;

import java.util.Arrays;

/**
 * At most one deadline for each slot of a {@link KeyTable}. Putting a deadline off, which is what nearly every record
 * does, is one store: the heap finds out when the old time comes up. For one thread.
 */
public final class Deadlines {
    private long[] deadlines = new long[0];
    /** Each slot's place in the heap; 0 where it has none. */
    private int[] places = new int[0];

    // The heap starts at 1. A slot's time there is never after its deadline.
    private int[] heapSlots = new int[16];
    private long[] heapTimes = new long[16];
    private int size;

    public void set(int slot, long deadline) {
        if (slot >= places.length) {
            places = Arrays.copyOf(places, 2 * slot + 16);
            deadlines = Arrays.copyOf(deadlines, places.length);
        }
        int place = places[slot];
        if (place == 0) {
            if (++size == heapSlots.length) {
                heapSlots = Arrays.copyOf(heapSlots, 2 * size);
                heapTimes = Arrays.copyOf(heapTimes, 2 * size);
            }
            rise(size, slot, deadline);
        } else if (deadline < deadlines[slot] && deadline < heapTimes[place]) {
            rise(place, slot, deadline);
        }
        deadlines[slot] = deadline;
    }

    /** Removes the earliest deadline if it is before that time, and returns its slot; else {@link KeyTable#ABSENT}. */
    public int takeBefore(long time) {
        while (size > 0 && heapTimes[1] < time) {
            int slot = heapSlots[1];
            if (heapTimes[1] == deadlines[slot]) {
                size--;
                sink(heapSlots[size + 1], heapTimes[size + 1]);
                places[slot] = 0;
                return slot;
            }
            sink(slot, deadlines[slot]);
        }
        return KeyTable.ABSENT;
    }

    private void rise(int from, int slot, long time) {
        int place = from;
        for (; place > 1 && heapTimes[place / 2] > time; place /= 2) {
            put(place, heapSlots[place / 2], heapTimes[place / 2]);
        }
        put(place, slot, time);
    }

    private void sink(int slot, long time) {
        int place = 1;
        for (int child = 2; child <= size; child = 2 * place) {
            if (child < size && heapTimes[child + 1] < heapTimes[child]) {
                child++;
            }
            if (heapTimes[child] >= time) {
                break;
            }
            put(place, heapSlots[child], heapTimes[child]);
            place = child;
        }
        put(place, slot, time);
    }

    private void put(int place, int slot, long time) {
        heapSlots[place] = slot;
        heapTimes[place] = time;
        places[slot] = place;
    }
}
