package io.tracklight.operators.fence.index;

import java.util.Arrays;

/** A growing array of numbers, open for tight loops. */
final class Ints {
    int[] values = new int[16];
    int size;

    void add(int value) {
        if (size == values.length) {
            reserve(1);
        }
        values[size++] = value;
    }

    /** Adds that many places, with any content, and returns the first. */
    int extend(int count) {
        reserve(count);
        size += count;
        return size - count;
    }

    void copy(Ints other) {
        size = 0;
        extend(other.size);
        System.arraycopy(other.values, 0, values, 0, size);
    }

    /** Ends the use of this object. */
    int[] toArray() {
        return size == values.length ? values : Arrays.copyOf(values, size);
    }

    /** Makes room for that many more. */
    void reserve(int count) {
        if (count > values.length - size) {
            values = Arrays.copyOf(values, Math.max(Math.addExact(size, count), size + (size >> 1)));
        }
    }
}
