package io.tracklight.benchmarks.job;

import java.io.IOException;
import java.io.InputStream;

/** Walks the cells of the workload's CSV in place. It trusts its input: no quotes, lines under 64 KB, plain decimals. */
public final class CsvCursor {
    private static final double[] POWERS_OF_TEN = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};

    private final InputStream in;
    private final byte[] bytes = new byte[1 << 16];
    private int at;
    private int end;
    private int wholeLinesEnd;

    public CsvCursor(InputStream in) {
        this.in = in;
    }

    /** Brings the whole of the next line into {@link #bytes}; false at the end of the input. */
    public boolean hasLine() throws IOException {
        return at < wholeLinesEnd || refill();
    }

    private boolean refill() throws IOException {
        end -= at;
        System.arraycopy(bytes, at, bytes, 0, end);
        at = 0;
        wholeLinesEnd = 0;
        while (wholeLinesEnd == 0) {
            int count = in.read(bytes, end, bytes.length - end);
            if (count <= 0) {
                return false;
            }
            end += count;
            wholeLinesEnd = end;
            while (wholeLinesEnd > 0 && bytes[wholeLinesEnd - 1] != '\n') {
                wholeLinesEnd--;
            }
        }
        return true;
    }

    /** Makes a message, which has no line end, the next line. */
    public void load(byte[] message) {
        System.arraycopy(message, 0, bytes, 0, message.length);
        bytes[message.length] = '\n';
        at = 0;
        end = message.length + 1;
        wholeLinesEnd = end;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** Where the next cell starts in {@link #bytes}. */
    public int offset() {
        return at;
    }

    /** Passes a cell that is not the last of its line, and returns its length. */
    public int skipText() {
        return skipTo(',');
    }

    public int skipLastText() {
        return skipTo('\n');
    }

    private int skipTo(char delimiter) {
        int length = 0;
        while (bytes[at + length] != delimiter) {
            length++;
        }
        skipFixed(length);
        return length;
    }

    public void skipFixed(int length) {
        at += length + 1;
    }

    /** Correctly rounded, because the digits and the power of ten are both exact as doubles. */
    public double number() {
        int i = at;
        boolean negative = bytes[i] == '-';
        if (negative) {
            i++;
        }
        long digits = 0;
        for (; bytes[i] >= '0'; i++) {
            digits = digits * 10 + bytes[i] - '0';
        }
        int decimals = 0;
        if (bytes[i] == '.') {
            for (i++; bytes[i] >= '0'; i++, decimals++) {
                digits = digits * 10 + bytes[i] - '0';
            }
        }
        at = i + 1;
        return (double) (negative ? -digits : digits) / POWERS_OF_TEN[decimals];
    }
}
