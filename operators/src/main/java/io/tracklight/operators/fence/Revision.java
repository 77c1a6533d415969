package io.tracklight.operators.fence;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Hash;
import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What has reached a node while it ran, each part as {@link FenceCodec} encodes it.
 *
 * @param loaded the fences of the {@code connection}; no bytes if none have come
 * @param edits by ID, a list of the one fence that has it now, or of none if it was removed
 */
record Revision(byte[] loaded, NavigableMap<String, byte[]> edits) {
    static final Revision NONE = new Revision(new byte[0], Collections.emptyNavigableMap());

    static Revision read(BytesReader in) {
        byte[] loaded = in.readBlock();
        NavigableMap<String, byte[]> edits = new TreeMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            edits.put(in.readText(), in.readBlock());
        }
        return new Revision(loaded, edits);
    }

    void write(Bytes out) {
        out.appendBlock(loaded);
        out.appendInt(edits.size());
        edits.forEach((id, edit) -> {
            out.appendText(id);
            out.appendBlock(edit);
        });
    }

    /** This one with a later one on top. */
    Revision then(Revision later) {
        NavigableMap<String, byte[]> both = new TreeMap<>(edits);
        both.putAll(later.edits);
        return new Revision(later.loaded.length > 0 ? later.loaded : loaded, both);
    }

    long hash() {
        long hash = Hash.of(loaded, 0, loaded.length);
        for (Map.Entry<String, byte[]> edit : edits.entrySet()) {
            hash = Hash.combine(
                    Hash.combine(hash, Hash.of(edit.getKey())), Hash.of(edit.getValue(), 0, edit.getValue().length));
        }
        return hash;
    }
}
