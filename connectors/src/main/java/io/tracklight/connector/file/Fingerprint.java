package io.tracklight.connector.file;

import io.tracklight.data.Hash;

/**
 * The part of a file that has been read, known by its two ends. A gzip file counts by its unpacked content.
 *
 * @param head the hash of the first bytes
 * @param tail the hash of the last bytes that are not among those
 */
record Fingerprint(long length, long head, long tail) {
    static final Fingerprint NOTHING = new Fingerprint(0, Hash.of(""), Hash.of(""));
}
