package io.tracklight.operators.windows;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;

/** The values of a recent stretch of time that no later one undercuts. The oldest of them is the lowest. */
final class Lows {
    /** A time and a value's bits for each. */
    private long[] items = new long[4];

    private int first;
    private int end;

    void add(long time, double value) {
        while (end > first && Double.longBitsToDouble(items[end - 1]) >= value) {
            end -= 2;
        }
        if (end == items.length) {
            int used = end - first;
            long[] moved = 2 * used <= items.length && items.length <= 8 * used + 16 ? items : new long[2 * used + 4];
            System.arraycopy(items, first, moved, 0, used);
            items = moved;
            first = 0;
            end = used;
        }
        items[end++] = time;
        items[end++] = Double.doubleToRawLongBits(value);
    }

    /** The latest value must stay. */
    void forgetBefore(long time) {
        while (items[first] < time) {
            first += 2;
        }
    }

    double lowest() {
        return Double.longBitsToDouble(items[first + 1]);
    }

    long lowestTime() {
        return items[first];
    }

    long latestTime() {
        return items[end - 2];
    }

    void save(Bytes out) {
        out.appendVarInt((end - first) / 2);
        for (int i = first; i < end; i++) {
            out.appendLong(items[i]);
        }
    }

    static Lows read(BytesReader in) {
        Lows lows = new Lows();
        for (int left = in.readVarInt(); left > 0; left--) {
            lows.add(in.readLong(), Double.longBitsToDouble(in.readLong()));
        }
        return lows;
    }
}
