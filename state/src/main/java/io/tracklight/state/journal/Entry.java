package io.tracklight.state.journal;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.state.Checksum;
import io.tracklight.state.StoredFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One record of a journal segment. Stored as the length and CRC-32C of its body, and the body: kind, stream, intake
 * time, payload.
 *
 * @param stream the connection; for a message, its journal's generation
 */
record Entry(Kind kind, long stream, long millis, byte[] bytes, int from, int length) {
    static final StoredFormat FORMAT = new StoredFormat("journal", "TLJS", 1);
    static final int FRAME_BYTES = 2 * Integer.BYTES;
    static final int HEAD_BYTES = 1 + 2 * Long.BYTES;

    /** Stored by ordinal: add at the end only. */
    enum Kind {
        /** A process has taken over the journal, so all earlier connections are gone. */
        RESTART,
        /** The payload is the peer's name. */
        CONNECT,
        BYTES,
        END,
        BREAK,
        /** The payload is the message's number, the peer's name, the message and its attributes. */
        MESSAGE,
        /** The payload is a message's number, the peer's name, the message, and why it goes to the dead letters. */
        REJECT,
        /** As a {@link #MESSAGE}, after its identity. */
        IDENTIFIED_MESSAGE,
        /** As a {@link #REJECT}, after its identity. */
        IDENTIFIED_REJECT
    }

    private static final List<Kind> KINDS = List.of(Kind.values());

    boolean hasIdentity() {
        return kind == Kind.IDENTIFIED_MESSAGE || kind == Kind.IDENTIFIED_REJECT;
    }

    long identity() {
        return Bytes.longAt(bytes, from);
    }

    void write(Bytes out) {
        int start = out.size();
        out.appendInt(HEAD_BYTES + length);
        out.appendInt(0);
        out.append((byte) kind.ordinal());
        out.appendLong(stream);
        out.appendLong(millis);
        out.append(bytes, from, length);
        int end = out.size();
        out.resize(start + Integer.BYTES);
        out.appendInt(Checksum.of(out.array(), start + FRAME_BYTES, HEAD_BYTES + length));
        out.resize(end);
    }

    /** The entry whose frame starts there and is whole, or null if it fails its checksum. It shares the array. */
    static @Nullable Entry read(byte[] array, int at) {
        int bodyLength = Bytes.intAt(array, at);
        if (Checksum.of(array, at + FRAME_BYTES, bodyLength) != Bytes.intAt(array, at + Integer.BYTES)) {
            return null;
        }
        BytesReader body = new BytesReader(array, at + FRAME_BYTES, bodyLength);
        int length = bodyLength - HEAD_BYTES;
        return new Entry(
                KINDS.get(body.readByte()), body.readLong(), body.readLong(), array, body.skip(length), length);
    }
}
