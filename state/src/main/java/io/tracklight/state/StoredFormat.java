package io.tracklight.state;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.node.StoredVersion;
import java.nio.charset.StandardCharsets;

/**
 * The first eight bytes of every stored file: what it is, and its version.
 *
 * @param magic four ASCII letters
 */
public record StoredFormat(String what, String magic, int version) {
    public static final int LENGTH = 8;

    public void write(Bytes out) {
        out.append(magic.getBytes(StandardCharsets.US_ASCII));
        out.appendInt(version);
    }

    /** Whether the bytes start with this format's letters. A version that this release does not know stops the run. */
    public boolean read(BytesReader in) {
        if (!magic.equals(new String(in.array(), in.skip(4), 4, StandardCharsets.US_ASCII))) {
            return false;
        }
        StoredVersion.check(in, version, what);
        return true;
    }
}
