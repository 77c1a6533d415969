package io.tracklight.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.tracklight.data.Bytes;
import java.math.BigDecimal;

/** Prints numbers eight digits at a time. Each method returns the end of its text, and may scribble past it. */
final class Digits {
    /** 10 to the power of the index. */
    static final long[] POWERS = powers(10, 19);

    private static final long[] FIVES = powers(5, 20);
    private static final int EIGHT_DIGITS = 100_000_000;
    private static final long ZEROS = 0x3030303030303030L;

    private Digits() {}

    static int whole(long value, byte[] out, int from) {
        if (value == Long.MIN_VALUE) {
            return copy(Long.toString(value), out, from);
        }
        out[from] = '-';
        return natural(Math.abs(value), out, from + (int) (value >>> 63));
    }

    /** Exactly that many digits, from 1 to 8, with leading zeros. */
    static int padded(int value, int width, byte[] out, int at) {
        Bytes.putLong(out, at, (spread(value) | ZEROS) >>> (8 * (8 - width)));
        return at + width;
    }

    static int shortest(double value, byte[] out, int from) {
        out[from] = '-';
        int at = from + (int) (Double.doubleToRawLongBits(value) >>> 63);
        double size = Math.abs(value);
        long scaled = (long) (size * EIGHT_DIGITS + 0.5);
        // No two decimals of up to 15 digits share a double, so one that reads back is the shortest.
        if (size < 1e7 && (double) scaled / EIGHT_DIGITS == size) {
            long whole = (long) size;
            at = natural(whole, out, at);
            int fraction = (int) (scaled - whole * EIGHT_DIGITS);
            out[at] = '.';
            return fraction == 0 ? at : trimmed(fraction, out, at + 1);
        }
        return size >= 1e-3 && size < 1e15 ? manyDigits(size, out, at) : extreme(size, out, at);
    }

    /** Scales the double to 17 digits in exact arithmetic, and drops the one or two that reading does not need. */
    private static int manyDigits(double size, byte[] out, int from) {
        long whole = (long) size;
        int at = natural(whole, out, from);
        if ((double) whole == size) {
            return at;
        }
        int decimals = whole > 0 ? 17 - (at - from) : size >= 0.1 ? 17 : size >= 0.01 ? 18 : 19;
        long mantissa = (Double.doubleToRawLongBits(size) & ((1L << 52) - 1)) | 1L << 52;
        int shift = 52 - Math.getExponent(size) - decimals;
        // The gap to the next double, counted like `rest` in 2^-shift of the last digit.
        long gap = FIVES[decimals];
        long low = mantissa * gap;
        long floor = Math.multiplyHigh(mantissa, gap) << (64 - shift) | low >>> shift;
        long rest = low & ((1L << shift) - 1);
        long digits = (floor + 50) / 100 * 100;
        if (2 * Math.abs(((digits - floor) << shift) - rest) >= gap) {
            digits = (floor + 5) / 10 * 10;
            if (2 * Math.abs(((digits - floor) << shift) - rest) >= gap) {
                digits = floor + (rest >>> (shift - 1));
            }
        }
        out[at++] = '.';
        long fraction;
        if (whole > 0) {
            fraction = (digits - whole * POWERS[decimals]) * POWERS[16 - decimals];
        } else {
            at = padded((int) (digits / POWERS[16]), decimals - 16, out, at);
            fraction = digits % POWERS[16];
        }
        int first = (int) (fraction / EIGHT_DIGITS);
        int second = (int) (fraction - (long) first * EIGHT_DIGITS);
        return second == 0 ? trimmed(first, out, at) : trimmed(second, out, padded(first, 8, out, at));
    }

    /** With an exponent only where JavaScript would use one. */
    private static int extreme(double size, byte[] out, int at) {
        String text = NumberOutput.toString(size, true);
        boolean plain = size >= 1e-6 && size < 1e21;
        return copy(
                plain ? new BigDecimal(text).stripTrailingZeros().toPlainString() : text.replace(".0E", "E"), out, at);
    }

    private static int natural(long value, byte[] out, int at) {
        if (value >= EIGHT_DIGITS) {
            return padded((int) (value % EIGHT_DIGITS), 8, out, natural(value / EIGHT_DIGITS, out, at));
        }
        long digits = spread((int) value);
        int zeroBits = Long.numberOfTrailingZeros(digits | 1L << 56) & 56;
        Bytes.putLong(out, at, (digits | ZEROS) >>> zeroBits);
        return at + 8 - (zeroBits >> 3);
    }

    /** Eight digits without their trailing zeros. */
    private static int trimmed(int value, byte[] out, int at) {
        long digits = spread(value);
        Bytes.putLong(out, at, digits | ZEROS);
        return at + 8 - (Long.numberOfLeadingZeros(digits) >> 3);
    }

    /** The eight decimal digits, one to a byte, the first in the lowest: halves, then quarters, then eighths. */
    private static long spread(int value) {
        int high = value / 10_000;
        long halves = high | (long) (value - high * 10_000) << 32;
        long hundreds = ((halves * 10_486) >>> 20) & 0x0000007F0000007FL;
        long quarters = hundreds | (halves - 100 * hundreds) << 16;
        long tens = ((quarters * 103) >>> 10) & 0x000F000F000F000FL;
        return tens | (quarters - 10 * tens) << 8;
    }

    private static int copy(String text, byte[] out, int at) {
        System.arraycopy(text.getBytes(ISO_8859_1), 0, out, at, text.length());
        return at + text.length();
    }

    private static long[] powers(int base, int count) {
        long[] powers = new long[count];
        powers[0] = 1;
        for (int i = 1; i < count; i++) {
            powers[i] = powers[i - 1] * base;
        }
        return powers;
    }
}
