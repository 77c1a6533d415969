package io.tracklight.connector.websocket;

import io.tracklight.data.Bytes;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.SplittableRandom;
import okio.BufferedSink;

/** Lays out a client's frames (RFC 6455, section 5.2) one after another, so that many go out in one write. */
final class FrameWriter {
    static final int TEXT = 1;
    static final int BINARY = 2;
    static final int CLOSE = 8;
    static final int PING = 9;
    static final int PONG = 10;

    private static final int FINAL = 0x80;
    private static final int MASKED = 0x80;
    private static final int LONGEST_HEAD = 14;

    private final Bytes frames = new Bytes(256);

    /** Masks guard proxies against a script that picks both the bytes and the moment, which no feed can; so speed wins. */
    private final SplittableRandom masks = new SplittableRandom(new SecureRandom().nextLong());

    void add(int opcode, byte[] payload, int from, int length) {
        byte[] out = frames.reserve(LONGEST_HEAD + length + Long.BYTES);
        int at = frames.size();
        out[at++] = (byte) (FINAL | opcode);
        int lengthBytes = length < 126 ? 0 : length <= 0xFFFF ? 2 : 8;
        out[at++] = (byte) (MASKED | (lengthBytes == 0 ? length : lengthBytes == 2 ? 126 : 127));
        for (int shift = 8 * (lengthBytes - 1); shift >= 0; shift -= 8) {
            out[at++] = (byte) ((long) length >>> shift);
        }
        long mask = Integer.toUnsignedLong(masks.nextInt()) * 0x1_0000_0001L;
        Bytes.putLong(out, at, mask);
        at += Integer.BYTES;
        System.arraycopy(payload, from, out, at, length);
        for (int i = at; i < at + length; i += Long.BYTES) {
            Bytes.putLong(out, i, Bytes.longAt(out, i) ^ mask);
        }
        frames.resize(at + length);
    }

    int size() {
        return frames.size();
    }

    void moveTo(BufferedSink sink) throws IOException {
        int size = frames.size();
        frames.resize(0);
        sink.write(frames.array(), 0, size).flush();
    }
}
