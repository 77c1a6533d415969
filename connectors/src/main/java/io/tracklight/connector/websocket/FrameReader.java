package io.tracklight.connector.websocket;

import io.tracklight.connector.net.SizeLimit;
import io.tracklight.data.Bytes;
import java.io.IOException;
import java.net.ProtocolException;
import okio.BufferedSource;

/** Reads a server's frames (RFC 6455, section 5), and joins the fragments of a message. */
final class FrameReader {
    private static final int FINAL = 0x80;
    private static final int LONGEST_CONTROL = 125;
    private static final int STEP_BYTES = 64 * 1024;

    private final BufferedSource source;
    private final Inbox inbox;

    /** The bytes so far of a fragmented message; -1 between messages. */
    private long joined = -1;

    /** Where messages go. */
    interface Inbox {
        SizeLimit limit();

        /** Takes the bytes of the message at hand. */
        Bytes buffer();

        /** The last that many bytes of the buffer are a whole message. */
        void complete(int length) throws IOException;

        /** The next read may have to wait. */
        default void pause() throws IOException {}
    }

    /** A ping, pong or close frame. */
    record Control(int opcode, byte[] payload) {}

    FrameReader(BufferedSource source, Inbox inbox) {
        this.source = source;
        this.inbox = inbox;
    }

    /** Reads messages up to the next control frame. */
    Control readToControl() throws IOException {
        while (true) {
            require(2);
            int first = source.readByte() & 0xFF;
            int opcode = first & ~FINAL;
            long length = length(source.readByte());
            if (opcode >= FrameWriter.CLOSE && opcode <= FrameWriter.PONG && length <= LONGEST_CONTROL) {
                require(length);
                return new Control(opcode, source.readByteArray(length));
            }
            if (opcode > FrameWriter.BINARY || (opcode == 0) != (joined >= 0)) {
                throw new ProtocolException("it sent a frame that WebSocket does not allow");
            }
            joined = Math.max(joined, 0);
            if (length > inbox.limit().bytes() - joined) {
                throw new ProtocolException(
                        "it sent a message of " + inbox.limit().excess());
            }
            copy((int) length);
            joined += length;
            if ((first & FINAL) != 0) {
                inbox.complete((int) joined);
                joined = -1;
            }
        }
    }

    private long length(byte second) throws IOException {
        long length = second;
        if (second == 126) {
            require(Short.BYTES);
            length = Short.toUnsignedInt(source.readShort());
        } else if (second == 127) {
            require(Long.BYTES);
            length = source.readLong();
        }
        if (length < 0) {
            throw new ProtocolException("it sent a frame that is masked or endless");
        }
        return length;
    }

    private void copy(int length) throws IOException {
        for (int left = length; left > 0; ) {
            require(1);
            Bytes buffer = inbox.buffer();
            int step = Math.min(left, STEP_BYTES);
            int count = source.getBuffer().read(buffer.reserve(step), buffer.size(), step);
            buffer.resize(buffer.size() + count);
            left -= count;
        }
    }

    private void require(long bytes) throws IOException {
        if (source.getBuffer().size() < bytes) {
            inbox.pause();
            source.require(bytes);
        }
    }
}
