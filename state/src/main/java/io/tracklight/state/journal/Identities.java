package io.tracklight.state.journal;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.node.StoredVersion;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * The identities of the last messages before a place in a journal. They are part of a reader's position, since the
 * segments that held them may be gone before the peer has had their acknowledgements.
 */
final class Identities {
    private static final String POSITION = "identities";
    private static final int VERSION = 1;
    /** Well under the 65,535 messages after which an MQTT broker has to use a packet ID again. */
    private static final int MOST = 50_000;
    /** Those of a slow stream go by age, down to this many, which keeps its checkpoints small. */
    private static final int FEWEST = 4096;

    private static final long PERIOD_MILLIS = TimeUnit.MINUTES.toMillis(10);

    private long[] ring = {};
    private int next;
    private int count;
    private long periodStartMillis;
    private int inPeriod;

    Identities(Map<String, byte[]> positions) {
        byte[] saved = positions.get(POSITION);
        if (saved != null) {
            BytesReader in = StoredVersion.check(new BytesReader(saved), VERSION, "journal position");
            periodStartMillis = in.readLong();
            inPeriod = in.readInt();
            while (in.hasMore()) {
                append(in.readLong());
            }
        }
    }

    /** Takes each entry of the journal in turn. */
    void note(Entry entry) {
        if (entry.hasIdentity()) {
            if (entry.millis() - periodStartMillis > PERIOD_MILLIS) {
                count = Math.min(count, Math.max(FEWEST, inPeriod));
                periodStartMillis = entry.millis();
                inPeriod = 0;
            }
            inPeriod = Math.min(inPeriod + 1, MOST);
            append(entry.identity());
        }
    }

    private void append(long identity) {
        if (ring.length == 0) {
            ring = new long[MOST];
        }
        ring[next] = identity;
        next = next + 1 == MOST ? 0 : next + 1;
        count = Math.min(count + 1, MOST);
    }

    /** Oldest first. */
    long[] toArray() {
        long[] all = new long[count];
        Arrays.setAll(all, i -> ring[Math.floorMod(next - count + i, MOST)]);
        return all;
    }

    void saveTo(Map<String, byte[]> positions) {
        if (count > 0) {
            Bytes out = new Bytes(16 + count * Long.BYTES);
            out.appendInt(VERSION);
            out.appendLong(periodStartMillis);
            out.appendInt(inPeriod);
            for (long identity : toArray()) {
                out.appendLong(identity);
            }
            positions.put(POSITION, out.toArray());
        }
    }
}
