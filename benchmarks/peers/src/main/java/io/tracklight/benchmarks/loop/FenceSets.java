package io.tracklight.benchmarks.loop;

import java.util.Arrays;

/** Numbers the distinct lists of fences, so that a cell or an object holds its fences in one integer. */
final class FenceSets {
    static final int EMPTY = 0;

    private final PairTable extensions = new PairTable();
    private int[][] members = {{}};
    private int count = 1;

    int[] members(int set) {
        return members[set];
    }

    /** The set with that entry appended. */
    int with(int set, int entry) {
        int slot = extensions.slot(set + 1L, entry);
        if (extensions.get(slot) == EMPTY) {
            if (count == members.length) {
                members = Arrays.copyOf(members, 2 * count);
            }
            members[count] = Arrays.copyOf(members[set], members[set].length + 1);
            members[count][members[set].length] = entry;
            extensions.set(slot, count++);
        }
        return extensions.get(slot);
    }
}
