package io.tracklight.node;

import io.tracklight.data.BytesReader;

/** Guards what is read back from saved state. */
public final class StoredVersion {
    private StoredVersion() {}

    /** Reads a version, and stops the run if it is not the one that this release writes. Returns the reader. */
    public static BytesReader check(BytesReader in, int version, String what) {
        int found = in.readInt();
        if (found != version) {
            throw new NodeFailure("the saved " + what + " has format version " + found + ", and this release reads "
                    + version + ". Use the release that wrote it, or start over with --fresh");
        }
        return in;
    }
}
