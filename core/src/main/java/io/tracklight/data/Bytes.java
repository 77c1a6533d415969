package io.tracklight.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing array of bytes, for one thread. Numbers are little-endian. */
public final class Bytes {
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

    private byte[] array;
    private int size;

    public Bytes(int capacity) {
        array = new byte[capacity];
    }

    /** Eight bytes of an array as one number. */
    public static long longAt(byte[] bytes, int at) {
        return (long) LONG.get(bytes, at);
    }

    /** Writes one number as eight bytes of an array. */
    public static void putLong(byte[] bytes, int at, long value) {
        LONG.set(bytes, at, value);
    }

    /** Four bytes of an array as one number. */
    public static int intAt(byte[] bytes, int at) {
        return (int) INT.get(bytes, at);
    }

    /** The backing array, valid until the next write. */
    public byte[] array() {
        return array;
    }

    public int size() {
        return size;
    }

    /** Cuts the content short, or takes in what was written straight into the array that {@link #reserve} gave. */
    public void resize(int newSize) {
        size = newSize;
    }

    /** Makes room for that many more bytes, and returns the backing array. */
    public byte[] reserve(int count) {
        if (count > array.length - size) {
            int grown = (int) Math.min(array.length * 3L / 2, LONGEST_ARRAY);
            array = Arrays.copyOf(array, Math.max(Math.addExact(size, count), grown));
        }
        return array;
    }

    public void append(byte value) {
        reserve(1)[size++] = value;
    }

    public void append(byte[] bytes) {
        append(bytes, 0, bytes.length);
    }

    public void append(byte[] bytes, int from, int length) {
        System.arraycopy(bytes, from, reserve(length), size, length);
        size += length;
    }

    public void appendInt(int value) {
        INT.set(reserve(4), size, value);
        size += 4;
    }

    public void appendLong(long value) {
        LONG.set(reserve(8), size, value);
        size += 8;
    }

    /** Writes seven bits to a byte, so that a small number that is not negative takes few. */
    public void appendVarInt(int value) {
        byte[] bytes = reserve(5);
        int rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            bytes[size++] = (byte) (rest | 0x80);
        }
        bytes[size++] = (byte) rest;
    }

    /** Writes a length and then the bytes, as {@link BytesReader#readBlock} reads them. */
    public void appendBlock(byte[] bytes, int from, int length) {
        appendInt(length);
        append(bytes, from, length);
    }

    public void appendBlock(byte[] bytes) {
        appendBlock(bytes, 0, bytes.length);
    }

    public void appendText(String text) {
        appendBlock(text.getBytes(UTF_8));
    }

    public byte[] toArray() {
        return Arrays.copyOf(array, size);
    }

    @Override
    public String toString() {
        return new String(array, 0, size, UTF_8);
    }
}
