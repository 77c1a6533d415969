package io.tracklight.benchmarks.job;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;

/** Appends to a file in blocks of whole lines, so that several writers can share it. For one thread. */
public final class LineBuffer extends OutputStream {
    private static final int BLOCK = 1 << 16;

    private final OutputStream file;
    private final byte[] bytes = new byte[2 * BLOCK];
    private int size;

    public LineBuffer(String path) throws IOException {
        this(new FileOutputStream(path, true));
    }

    public LineBuffer(OutputStream file) {
        this.file = file;
    }

    /** Empties a buffer that holds one line, and returns that without its end. */
    public byte[] takeLine() {
        byte[] line = Arrays.copyOf(bytes, size - 1);
        size = 0;
        return line;
    }

    @Override
    public void write(int b) {
        bytes[size++] = (byte) b;
    }

    @Override
    public void write(byte[] text) {
        write(text, 0, text.length);
    }

    @Override
    public void write(byte[] text, int start, int length) {
        System.arraycopy(text, start, bytes, size, length);
        size += length;
    }

    /** Writes a number that is not negative, padded with zeros to that many digits. */
    public void writeDigits(long value, int digits) {
        for (int i = digits - 1; i >= 0; i--, value /= 10) {
            bytes[size + i] = (byte) ('0' + value % 10);
        }
        size += digits;
    }

    public void endLine() {
        write('\n');
        if (size >= BLOCK) {
            drain();
        }
    }

    /** Hands the buffered lines to the file. {@code flush} does not, since Jackson calls it within a line. */
    public void drain() {
        try {
            file.write(bytes, 0, size);
            size = 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        try (file) {
            drain();
        }
    }
}
