package io.tracklight.keyed;

import java.util.Arrays;

/**
 * Short lists of numbers, each known by a handle that fits a word of a {@link KeyTable}. A list of one number lives in
 * its handle; longer ones share an array, whose room is used again. For one thread.
 */
public final class IntLists {
    /** The handle of the empty list. */
    public static final long EMPTY = 0;

    private static final int NONE = -1;

    private int[] items = new int[0];
    private int used;
    /** For each power of two, the first free block of that size, which starts with the place of the next. */
    private final int[] freeBlocks = new int[Integer.SIZE];

    public IntLists() {
        Arrays.fill(freeBlocks, NONE);
    }

    public static int size(long list) {
        return (int) (list >>> 32);
    }

    public int get(long list, int index) {
        return size(list) == 1 ? (int) list : items[(int) list + index];
    }

    /** Gives up a list, and returns the handle of one with those values. */
    public long replace(long list, int[] values, int from, int count) {
        if (count > 1 && size(list) == count) {
            for (int i = 0; i < count; i++) {
                items[(int) list + i] = values[from + i];
            }
            return list;
        } else if (size(list) > 1) {
            int sizeClass = sizeClass(size(list));
            items[(int) list] = freeBlocks[sizeClass];
            freeBlocks[sizeClass] = (int) list;
        }
        if (count == 0) {
            return EMPTY;
        }
        return (long) count << 32 | Integer.toUnsignedLong(count == 1 ? values[from] : store(values, from, count));
    }

    private int store(int[] values, int from, int count) {
        int sizeClass = sizeClass(count);
        int block = freeBlocks[sizeClass];
        if (block == NONE) {
            block = used;
            used = Math.addExact(used, 1 << sizeClass);
            if (used > items.length) {
                items = Arrays.copyOf(items, Math.max(used, items.length + (items.length >> 1)));
            }
        } else {
            freeBlocks[sizeClass] = items[block];
        }
        System.arraycopy(values, from, items, block, count);
        return block;
    }

    private static int sizeClass(int count) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
    }
}
