package io.tracklight.connector.upsert;

import io.tracklight.time.EventTimes;
import java.nio.ByteBuffer;

/**
 * Where a record stands among those of its feature. It is stored beside the record, so that it outlasts a restart.
 *
 * @param time the event time, or {@link EventTimes#NEVER} in a stream that has none
 * @param source the record's source within one history of the model's state
 */
public record Stamp(long time, long source, long place) {
    /** The name of the column or field that holds it. */
    public static final String NAME = "tracklight_order";

    /** Stands for no record, or for one that something else has written. */
    public static final Stamp NONE = new Stamp(EventTimes.NEVER, 0, Long.MIN_VALUE);

    private static final byte VERSION = 1;
    private static final int TIME_END = 1 + Long.BYTES;
    private static final int SOURCE_END = TIME_END + Long.BYTES;
    private static final int LENGTH = SOURCE_END + Long.BYTES;

    /** Event time decides, then the place in one source. Where neither can, the record that arrives later wins. */
    public boolean replaces(Stamp stored) {
        return (time == EventTimes.NEVER || stored.time <= time)
                && (stored.time != time || stored.source != source || stored.place <= place);
    }

    /** {@link #replaces} for a database to judge, on two SQL expressions that give {@link #bytes}. */
    public static String replacesInSql(String offered, String stored, boolean timed) {
        String notLater = timed ? compare(stored, "<=", offered, TIME_END) + " AND " : "";
        return stored + " IS NULL OR (" + notLater + "(" + compare(stored, "<>", offered, SOURCE_END) + " OR " + stored
                + " <= " + offered + "))";
    }

    private static String compare(String left, String operator, String right, int bytes) {
        return "substr(" + left + ", 1, " + bytes + ") " + operator + " substr(" + right + ", 1, " + bytes + ")";
    }

    /** With the signs flipped, so that the bytes sort as the numbers do. */
    public byte[] bytes() {
        return ByteBuffer.allocate(LENGTH)
                .put(VERSION)
                .putLong(time ^ Long.MIN_VALUE)
                .putLong(source)
                .putLong(place ^ Long.MIN_VALUE)
                .array();
    }

    /** Anything that {@link #bytes} did not write is {@link #NONE}. */
    public static Stamp of(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        return bytes.length == LENGTH && in.get() == VERSION
                ? new Stamp(in.getLong() ^ Long.MIN_VALUE, in.getLong(), in.getLong() ^ Long.MIN_VALUE)
                : NONE;
    }
}
