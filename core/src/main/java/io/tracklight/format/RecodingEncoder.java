package io.tracklight.format;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.node.Encoder;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.util.HexFormat;

/** Turns another encoder's UTF-8 into a charset. A character that the charset lacks is written as JSON escapes it. */
final class RecodingEncoder implements Encoder {
    private final Encoder utf8;
    private final String byteOrderMark;
    private final CharsetEncoder encoder;
    private final int lineEndLength;
    private final Bytes out = new Bytes(1024);

    private RecodingEncoder(Encoder utf8, Charset charset, String byteOrderMark) {
        this.utf8 = utf8;
        this.byteOrderMark = byteOrderMark;
        this.encoder = charset.newEncoder();
        this.lineEndLength = "\n".getBytes(charset).length;
    }

    static Encoder of(Encoder utf8, Charset charset) {
        if (charset.equals(UTF_16)) {
            // Java would start every record with a mark of its own.
            return new RecodingEncoder(utf8, UTF_16BE, "\uFEFF");
        }
        return charset.equals(UTF_8) ? utf8 : new RecodingEncoder(utf8, charset, "");
    }

    @Override
    public byte[] preamble() {
        Bytes preamble = new Bytes(64);
        recode(byteOrderMark + new String(utf8.preamble(), UTF_8), preamble);
        return preamble.toArray();
    }

    @Override
    public Encoded encode(Batch batch) {
        Encoded records = utf8.encode(batch);
        int[] ends = new int[records.count()];
        out.resize(0);
        for (int row = 0; row < ends.length; row++) {
            recode(
                    new String(records.bytes(), records.start(row), records.ends()[row] - records.start(row), UTF_8),
                    out);
            ends[row] = out.size();
        }
        return new Encoded(out.array(), ends, ends.length, lineEndLength);
    }

    private void recode(String text, Bytes into) {
        CharBuffer in = CharBuffer.wrap(text.toCharArray());
        while (in.hasRemaining()) {
            int room = (int) Math.ceil(encoder.maxBytesPerChar()) * (in.remaining() + 1);
            ByteBuffer bytes = ByteBuffer.wrap(into.reserve(room), into.size(), room);
            CoderResult result = encoder.reset().encode(in, bytes, true);
            into.resize(bytes.position());
            for (int i = 0; result.isError() && i < result.length(); i++) {
                into.append(("\\u" + HexFormat.of().toHexDigits(in.get())).getBytes(encoder.charset()));
            }
        }
    }
}
