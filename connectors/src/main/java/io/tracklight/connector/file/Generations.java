package io.tracklight.connector.file;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import java.util.LinkedHashMap;
import java.util.Map;

/** Counts the files that have left a name, so that the next file of that name gets other event IDs. */
final class Generations {
    /** Among the positions; no file can have this name. */
    static final String POSITION = "/earlier files";

    private static final int MAX_NAMES = 4096;

    private final Map<String, Integer> counts = new LinkedHashMap<>();

    void restore(byte[] position) {
        for (BytesReader in = TrackedFile.versioned(position); in.hasMore(); ) {
            counts.put(in.readText(), in.readInt());
        }
    }

    void saveTo(Map<String, byte[]> positions) {
        if (!counts.isEmpty()) {
            Bytes out = TrackedFile.versioned();
            counts.forEach((name, count) -> {
                out.appendText(name);
                out.appendInt(count);
            });
            positions.put(POSITION, out.toArray());
        }
    }

    int next(String name) {
        return counts.getOrDefault(name, 0);
    }

    void retire(TrackedFile file) {
        int count = Math.max(next(file.firstName()), file.generation() + 1);
        counts.remove(file.firstName());
        counts.put(file.firstName(), count);
        if (counts.size() > MAX_NAMES) {
            counts.remove(counts.keySet().iterator().next());
        }
    }
}
