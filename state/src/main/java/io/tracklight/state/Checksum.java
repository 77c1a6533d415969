package io.tracklight.state;

import java.util.zip.CRC32C;

/** The checksum of manifests, and of the entries of journals and ledgers. */
public final class Checksum {
    private Checksum() {}

    /** CRC-32C. */
    public static int of(byte[] bytes, int from, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, from, length);
        return (int) crc.getValue();
    }
}
