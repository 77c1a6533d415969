package io.tracklight.runtime.board;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import java.util.stream.LongStream;

/**
 * What the coordinator wants of the receivers now.
 *
 * @param attempt the one to take part in; 0 to hold still
 * @param restore the checkpoint that the attempt starts from, or 0
 * @param requested the latest checkpoint of this attempt to send a marker for, or 0
 * @param committed the latest checkpoint committed in this attempt, or 0
 * @param change the latest checkpoint of this attempt at which operators make their pending changes, or 0. Receivers
 *     read nothing between its marker and the next commit
 * @param complete every receiver is done, and all that they read is delivered and in a checkpoint
 */
public record Orders(long attempt, long restore, long requested, long committed, long change, boolean complete) {
    public static final Orders HOLD = new Orders(0, 0, 0, 0, 0, false);

    /** As {@link #change}: the first has yet to come, and until then only the receivers that bring it read. */
    public static final long FIRST_CHANGE = Long.MAX_VALUE;

    byte[] encode() {
        Bytes out = new Bytes(48);
        LongStream.of(attempt, restore, requested, committed, change, complete ? 1 : 0)
                .forEach(out::appendLong);
        return out.toArray();
    }

    static Orders decode(byte[] bytes) {
        if (bytes.length < 6 * Long.BYTES) {
            return HOLD; // The coordinator's machine went down with the file unwritten.
        }
        BytesReader in = new BytesReader(bytes);
        return new Orders(
                in.readLong(), in.readLong(), in.readLong(), in.readLong(), in.readLong(), in.readLong() != 0);
    }
}
