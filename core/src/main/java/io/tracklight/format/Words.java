package io.tracklight.format;

import io.tracklight.data.Bytes;
import io.tracklight.node.Internal;

/** Searches text eight bytes at a time. In a result, only the lowest mark is sure to be a match. */
@Internal
public final class Words {
    public static final long HIGH_BITS = 0x8080808080808080L;
    private static final long ONES = 0x0101010101010101L;

    private Words() {}

    public static long repeat(int character) {
        return ONES * (character & 0xFF);
    }

    /** Marks the bytes that equal the {@link #repeat}ed one. */
    public static long equal(long word, long repeated) {
        return below(word ^ repeated, 1);
    }

    /** Marks the ASCII bytes below that one. */
    public static long below(long word, int character) {
        return (word - repeat(character)) & ~word & HIGH_BITS;
    }

    /** The index of the first marked byte; 8 if there is none. */
    public static int first(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }

    /** Eight bytes, with zeros for those past the end of the array. */
    public static long at(byte[] bytes, int at) {
        if (at <= bytes.length - 8) {
            return Bytes.longAt(bytes, at);
        }
        long word = 0;
        for (int i = bytes.length - 1; i >= at; i--) {
            word = word << 8 | (bytes[i] & 0xFF);
        }
        return word;
    }

    /** The word with all but its first {@code count} bytes set to zero. */
    public static long prefix(long word, int count) {
        return count >= 8 ? word : word & ((1L << (8 * count)) - 1);
    }

    public static boolean isUtf8(byte[] bytes, int from, int end) {
        int at = from;
        while (at < end) {
            int lead = bytes[at] & 0xFF;
            if (lead < 0x80) {
                at += first(at(bytes, at) & HIGH_BITS);
                continue;
            }
            int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
            if (lead < 0xC2 || lead > 0xF4 || at + length > end) {
                return false;
            }
            // The second byte's range rules out overlong forms, surrogates and what lies beyond Unicode.
            int second = bytes[at + 1] & 0xFF;
            if (second < (lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80)
                    || second > (lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF)
                    || (bytes[at + length - 1] & 0xC0) != 0x80
                    || (length == 4 && (bytes[at + 2] & 0xC0) != 0x80)) {
                return false;
            }
            at += length;
        }
        return true;
    }
}
