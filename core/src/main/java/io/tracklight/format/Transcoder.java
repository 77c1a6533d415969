package io.tracklight.format;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Turns another charset into UTF-8 as it arrives. What is not valid in the charset becomes invalid UTF-8. */
final class Transcoder {
    private static final byte INVALID = (byte) 0xFF;

    /** Enough for any byte-order mark. */
    private static final int HEAD_BYTES = 4;

    private final CharsetDecoder decoder;
    private final CharBuffer characters = CharBuffer.allocate(4096);
    private final Bytes head = new Bytes(HEAD_BYTES);
    private final Bytes rest = new Bytes(16);

    Transcoder(Charset charset) {
        decoder = charset.newDecoder();
    }

    /** False where a character's bytes depend on what came before, a UTF-16 byte-order mark apart. */
    static boolean supports(Charset charset) {
        return charset.equals(UTF_16)
                || (charset.canEncode() && "中中".getBytes(charset).length == 2 * "中".getBytes(charset).length);
    }

    void reset() {
        decoder.reset();
        head.resize(0);
        rest.resize(0);
    }

    void transcode(byte[] bytes, int from, int length, Bytes out) {
        head.append(bytes, from, Math.min(length, HEAD_BYTES - head.size()));
        rest.append(bytes, from, length);
        ByteBuffer in = ByteBuffer.wrap(rest.array(), 0, rest.size());
        CoderResult result;
        do {
            result = decoder.decode(in, characters.clear(), false);
            out.append(characters.flip().toString().getBytes(UTF_8));
            if (result.isError()) {
                out.append(INVALID);
                // No more than one unit, since what the decoder choked on may be a separator or a line end.
                int unit = Math.min(
                        result.length(),
                        "\n\n".getBytes(decoder.charset()).length - "\n".getBytes(decoder.charset()).length);
                in.position(in.position() + unit);
            }
        } while (!result.isUnderflow());
        rest.resize(0);
        rest.append(in.array(), in.position(), in.remaining());
    }

    /** Gives up on a character that was cut short. */
    void end(Bytes out) {
        if (rest.size() > 0) {
            out.append(INVALID);
            rest.resize(0);
        }
    }

    void save(Bytes out) {
        out.appendBlock(head.toArray());
        out.appendBlock(rest.toArray());
    }

    void restore(BytesReader saved) {
        // The first bytes tell the decoder the byte order again.
        byte[] first = saved.readBlock();
        transcode(first, 0, first.length, new Bytes(16));
        rest.resize(0);
        rest.append(saved.readBlock());
    }
}
