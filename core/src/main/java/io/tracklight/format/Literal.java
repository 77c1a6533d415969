package io.tracklight.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Bytes;
import java.util.Arrays;

/** Fixed text, held as words because for a few bytes that beats {@link System#arraycopy}. */
final class Literal {
    private final long first;
    private final long second;
    private final long[] more;
    private final int length;

    Literal(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        length = bytes.length;
        first = Words.at(bytes, 0);
        second = Words.at(bytes, 8);
        more = new long[Math.max(0, (length + 7) / 8 - 2)];
        Arrays.setAll(more, word -> Words.at(bytes, 16 + 8 * word));
    }

    /** The room that {@link #write} needs. */
    int room() {
        return 16 + 8 * more.length;
    }

    /** Returns the end of the text. */
    int write(byte[] out, int at) {
        Bytes.putLong(out, at, first);
        Bytes.putLong(out, at + 8, second);
        for (int word = 0; word < more.length; word++) {
            Bytes.putLong(out, at + 16 + 8 * word, more[word]);
        }
        return at + length;
    }
}
