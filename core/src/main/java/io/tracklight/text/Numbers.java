package io.tracklight.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.io.NumberInput;
import io.tracklight.data.Bytes;
import java.math.BigDecimal;

/** Parses and prints decimal numbers, exactly, and for those of everyday length without allocating. */
public final class Numbers {
    /** The room that the {@code write} methods need; they may scribble past the end of the text. */
    public static final int ROOM = 40;

    /** Any more, and the digits might overflow a long. */
    private static final int SAFE_DIGITS = 18;

    /** Far past any real number; exact arithmetic on longer ones would take quadratic time. */
    private static final int LONGEST = 400;

    private Numbers() {}

    /** The nearest double, or NaN if the text is no finite number. Spaces around it are ignored. */
    public static double parseDouble(byte[] bytes, int from, int length) {
        return parseDouble(bytes, from, length, (byte) '.');
    }

    /** As {@link #parseDouble(byte[], int, int)}, with another decimal mark. */
    public static double parseDouble(byte[] bytes, int from, int length, byte mark) {
        int end = trimEnd(bytes, from, from + length);
        int start = trimStart(bytes, from, end);
        if (start == end) {
            return Double.NaN;
        }
        boolean negative = bytes[start] == '-';
        int first = negative || bytes[start] == '+' ? start + 1 : start;
        int at = first;
        long digits = 0;
        for (; at < end && isDigit(bytes[at]); at++) {
            digits = digits * 10 + (bytes[at] - '0');
        }
        int count = at - first;
        int decimals = 0;
        if (at < end && bytes[at] == mark) {
            for (at++; at < end && isDigit(bytes[at]); at++) {
                digits = digits * 10 + (bytes[at] - '0');
                decimals++;
            }
            count += decimals;
        }
        if (count == 0 || (at < end && !isExponent(bytes, at, end))) {
            return Double.NaN;
        }
        if (at < end || count > SAFE_DIGITS || digits > 1L << 53) {
            double value = NumberInput.parseDouble(withPoint(bytes, start, end, mark), true);
            return Double.isInfinite(value) ? Double.NaN : value;
        }
        // Both operands are exact, so the one rounding is the right one.
        double value = (double) digits / (double) Digits.POWERS[decimals];
        return negative ? -value : value;
    }

    /**
     * Parses a whole number, which may be written like {@code 60.0} or {@code 1e3}. Spaces around it are ignored.
     *
     * @return false if the text is no number, has a fraction or needs more than 64 bits; else it is in {@code into[at]}
     */
    public static boolean parseLong(byte[] bytes, int from, int length, long[] into, int at) {
        return parseLong(bytes, from, length, (byte) '.', into, at);
    }

    /** As {@link #parseLong(byte[], int, int, long[], int)}, with another decimal mark. */
    public static boolean parseLong(byte[] bytes, int from, int length, byte mark, long[] into, int index) {
        int end = trimEnd(bytes, from, from + length);
        int start = trimStart(bytes, from, end);
        if (start == end) {
            return false;
        }
        boolean negative = bytes[start] == '-';
        int first = negative || bytes[start] == '+' ? start + 1 : start;
        int at = first;
        long digits = 0;
        for (; at < end && isDigit(bytes[at]); at++) {
            digits = digits * 10 + (bytes[at] - '0');
        }
        int count = at - first;
        if (at < end && bytes[at] == mark) {
            do {
                at++;
            } while (at < end && bytes[at] == '0');
        }
        if (at == end && count > 0 && count <= SAFE_DIGITS + 1 && digits >= 0) {
            into[index] = negative ? -digits : digits;
            return true;
        }
        if (length > LONGEST || Double.isNaN(parseDouble(bytes, from, length, mark))) {
            return false;
        }
        try {
            into[index] = new BigDecimal(withPoint(bytes, start, end, mark)).longValueExact();
            return true;
        } catch (ArithmeticException | NumberFormatException notWhole) {
            return false;
        }
    }

    public static void append(long value, Bytes out) {
        out.resize(write(value, out.reserve(ROOM), out.size()));
    }

    /** Prints a finite double as the shortest text that reads back the same; a whole one has no fraction. */
    public static void append(double value, Bytes out) {
        out.resize(write(value, out.reserve(ROOM), out.size()));
    }

    /** As {@link #append(long, Bytes)}, into an array with {@link #ROOM} to spare. Returns the end of the text. */
    public static int write(long value, byte[] out, int at) {
        return Digits.whole(value, out, at);
    }

    /** As {@link #append(double, Bytes)}, into an array with {@link #ROOM} to spare. Returns the end of the text. */
    public static int write(double value, byte[] out, int at) {
        return Digits.shortest(value, out, at);
    }

    public static String toString(double value) {
        byte[] text = new byte[ROOM];
        return new String(text, 0, write(value, text, 0), ISO_8859_1);
    }

    /** Where the text starts without its leading spaces and tabs. */
    public static int trimStart(byte[] bytes, int from, int end) {
        int at = from;
        while (at < end && isBlank(bytes[at])) {
            at++;
        }
        return at;
    }

    /** Where the text ends without its trailing spaces and tabs. */
    public static int trimEnd(byte[] bytes, int from, int end) {
        int at = end;
        while (at > from && isBlank(bytes[at - 1])) {
            at--;
        }
        return at;
    }

    public static boolean isDigit(byte character) {
        return (char) (character - '0') <= 9;
    }

    private static boolean isBlank(byte character) {
        return character <= ' ' && (character == ' ' || character == '\t');
    }

    private static boolean isExponent(byte[] bytes, int from, int end) {
        int first = from + 1 < end && (bytes[from + 1] == '-' || bytes[from + 1] == '+') ? from + 2 : from + 1;
        int at = first;
        while (at < end && isDigit(bytes[at])) {
            at++;
        }
        return (bytes[from] | 0x20) == 'e' && at == end && at > first;
    }

    private static String withPoint(byte[] bytes, int from, int end, byte mark) {
        return new String(bytes, from, end - from, ISO_8859_1).replace((char) mark, '.');
    }
}
