package io.tracklight.state;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.store.Store;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.UUID;

/** The number that tells one saved state, and all runs that resume from it, from any other. */
public final class History {
    private static final StoredFormat FORMAT = new StoredFormat("history", "TLHI", 1);

    private History() {}

    /** Draws the number when it is first asked for. */
    public static synchronized long of(Store store) throws IOException {
        try {
            byte[] saved = store.get(StateFolder.HISTORY);
            BytesReader in = new BytesReader(saved);
            if (saved.length == StoredFormat.LENGTH + Long.BYTES && FORMAT.read(in)) {
                return in.readLong();
            }
        } catch (NoSuchFileException first) {
            // A new number, as for a damaged file, only lets a replay write its records once more.
        }
        long drawn = UUID.randomUUID().getLeastSignificantBits();
        Bytes out = new Bytes(StoredFormat.LENGTH + Long.BYTES);
        FORMAT.write(out);
        out.appendLong(drawn);
        store.put(StateFolder.HISTORY, out.toArray(), true);
        return drawn;
    }
}
