package io.tracklight.node;

import io.tracklight.data.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Whole messages that arrived together, on their way into an {@link Inlet} in one write. For one thread. */
public final class Messages {
    private static final int ENOUGH_BYTES = 128 * 1024;
    private static final int MOST = 4096;

    private final Bytes bytes = new Bytes(1024);
    private final int[] ends = new int[MOST];
    private final String[] peers = new String[MOST];
    private final long[] identities = new long[MOST];
    private final List<Map<String, String>> attributes = new ArrayList<>();
    private int count;

    /** Where the bytes of the next message are appended. */
    public Bytes buffer() {
        return bytes;
    }

    /** Makes a message of all that was appended since the last one. Not while it {@link #isFull is full}. */
    public void end(String peer) {
        end(peer, Map.of());
    }

    public void end(String peer, Map<String, String> itsAttributes) {
        end(peer, itsAttributes, Inlet.NO_IDENTITY);
    }

    /** With what tells the message from all others, for {@link Inlet#lastIdentities}. */
    public void end(String peer, Map<String, String> itsAttributes, long identity) {
        identities[count] = identity;
        attributes.add(itsAttributes);
        peers[count] = peer;
        ends[count++] = bytes.size();
    }

    /** Whether it is time to hand them over, even though more are waiting. */
    public boolean isFull() {
        return count == MOST || start(count) >= ENOUGH_BYTES;
    }

    public int count() {
        return count;
    }

    public String peer(int message) {
        return peers[message];
    }

    public Map<String, String> attributes(int message) {
        return attributes.get(message);
    }

    public long identity(int message) {
        return identities[message];
    }

    /** The offset in {@link #buffer}; that of message {@link #count} is where the unfinished one starts. */
    public int start(int message) {
        return message == 0 ? 0 : ends[message - 1];
    }

    public int length(int message) {
        return ends[message] - start(message);
    }

    /** Hands the whole messages over, and keeps the start of an unfinished one. */
    public void moveTo(Inlet inlet) throws IOException {
        if (count > 0) {
            inlet.messages(this);
            int rest = bytes.size() - start(count);
            System.arraycopy(bytes.array(), start(count), bytes.array(), 0, rest);
            bytes.resize(rest);
            attributes.clear();
            count = 0;
        }
    }
}
