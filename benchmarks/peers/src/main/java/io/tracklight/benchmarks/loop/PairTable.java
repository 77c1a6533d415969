package io.tracklight.benchmarks.loop;

/** An open-addressing table from two longs, the first not zero, to an int that starts as zero. */
final class PairTable {
    private static final int STRIDE = 3;

    private int bits = 10;
    private long[] slots = new long[STRIDE << bits];
    private int size;

    /** Finds or adds the key. The slot is good until the next call. */
    int slot(long first, long second) {
        long hash = (first * 0x9E3779B97F4A7C15L + second) * 0xC2B2AE3D27D4EB4FL;
        int slot = STRIDE * (int) (hash >>> (Long.SIZE - bits));
        while (slots[slot] != 0) {
            if (slots[slot] == first && slots[slot + 1] == second) {
                return slot;
            }
            slot = slot + STRIDE == slots.length ? 0 : slot + STRIDE;
        }
        if (2 * size >= 1 << bits) {
            grow();
            return slot(first, second);
        }
        size++;
        slots[slot] = first;
        slots[slot + 1] = second;
        return slot;
    }

    int get(int slot) {
        return (int) slots[slot + 2];
    }

    void set(int slot, int value) {
        slots[slot + 2] = value;
    }

    private void grow() {
        long[] old = slots;
        bits++;
        slots = new long[STRIDE << bits];
        size = 0;
        for (int slot = 0; slot < old.length; slot += STRIDE) {
            if (old[slot] != 0) {
                set(slot(old[slot], old[slot + 1]), (int) old[slot + 2]);
            }
        }
    }
}
