package io.tracklight.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Objects;

/** Reads back what {@link Bytes} wrote. Reading past the end throws {@link IndexOutOfBoundsException}. */
public final class BytesReader {
    private final byte[] array;
    private final int end;
    private int position;

    public BytesReader(byte[] array) {
        this(array, 0, array.length);
    }

    public BytesReader(byte[] array, int from, int length) {
        this.array = array;
        this.position = from;
        this.end = from + length;
    }

    public byte[] array() {
        return array;
    }

    public boolean hasMore() {
        return position < end;
    }

    /** Passes over that many bytes, and returns where they start in {@link #array()}. */
    public int skip(int count) {
        int start = Objects.checkFromIndexSize(position, count, end);
        position += count;
        return start;
    }

    public byte readByte() {
        return array[skip(1)];
    }

    public int readInt() {
        return Bytes.intAt(array, skip(4));
    }

    public long readLong() {
        return Bytes.longAt(array, skip(8));
    }

    public int readVarInt() {
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = readByte();
            value |= (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    public byte[] readBlock() {
        int length = readInt();
        int start = skip(length);
        return Arrays.copyOfRange(array, start, start + length);
    }

    public String readText() {
        int length = readInt();
        return new String(array, skip(length), length, UTF_8);
    }
}
