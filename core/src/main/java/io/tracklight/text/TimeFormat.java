package io.tracklight.text;

import io.tracklight.data.Bytes;

/** One way to write times, which are microseconds since 1970. For one thread. */
interface TimeFormat {
    /** Reads text with no spaces around it; {@link Times#NONE} if it does not fit. */
    long parse(byte[] bytes, int from, int end);

    void append(long micros, Bytes out);
}
