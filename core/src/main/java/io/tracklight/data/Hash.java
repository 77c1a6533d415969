package io.tracklight.data;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A 64-bit hash for key groups and event IDs. Stored state and delivered IDs depend on it, so it never changes. */
public final class Hash {
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    private Hash() {}

    public static long of(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return of(bytes, 0, bytes.length);
    }

    public static long of(byte[] bytes, int from, int length) {
        long hash = length;
        int end = from + length;
        int at = from;
        for (; at + 8 <= end; at += 8) {
            hash = combine(hash, Bytes.longAt(bytes, at));
        }
        long tail = 0;
        for (; at < end; at++) {
            tail = tail << 8 | (bytes[at] & 0xFF);
        }
        return combine(hash, tail);
    }

    /** Depends on the order of its arguments; for a fixed one of them, no two values of the other collide. */
    public static long combine(long hash, long value) {
        long mixed = (hash + 1) * GOLDEN + value;
        mixed = (mixed ^ mixed >>> 30) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ mixed >>> 27) * 0x94D049BB133111EBL;
        return mixed ^ mixed >>> 31;
    }
}
