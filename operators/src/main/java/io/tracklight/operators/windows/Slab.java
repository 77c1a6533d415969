package io.tracklight.operators.windows;

import java.util.Arrays;

/** Numbered rows of 64-bit words, 0 at first, whose room is used again. Row 0 stands for none. For one thread. */
final class Slab {
    static final int NONE = 0;

    private long[] words = new long[0];
    private int width;
    private int used = 1;
    private int firstFree = NONE;

    /** Widens every row, before the first is taken, and returns the first of the new words. */
    int reserve(int count) {
        width += count;
        return width - count;
    }

    int take() {
        if (firstFree != NONE) {
            int row = firstFree;
            firstFree = (int) get(row, 0);
            Arrays.fill(words, row * width, (row + 1) * width, 0);
            return row;
        }
        if ((used + 1L) * width > words.length) {
            words = Arrays.copyOf(words, Math.multiplyExact(used + used / 2 + 16, width));
        }
        return used++;
    }

    void release(int row) {
        set(row, 0, firstFree);
        firstFree = row;
    }

    long get(int row, int word) {
        return words[row * width + word];
    }

    void set(int row, int word, long value) {
        words[row * width + word] = value;
    }

    void add(int row, int word, long value) {
        words[row * width + word] += value;
    }

    double getDouble(int row, int word) {
        return Double.longBitsToDouble(get(row, word));
    }

    void setDouble(int row, int word, double value) {
        set(row, word, Double.doubleToRawLongBits(value));
    }
}
