package io.tracklight.format;

import io.tracklight.data.Bytes;
import io.tracklight.node.Internal;

/** How a text format writes the values whose spelling differs between formats. For one thread. */
@Internal
public interface Syntax {
    /** What stands for no value. */
    String nullText();

    byte decimalMark();

    /** Writes valid UTF-8 with the quotes and escapes that it needs. */
    void text(byte[] bytes, int from, int length, Bytes out);

    /** Writes a value of an {@link io.tracklight.data.ObjectColumn}. */
    void object(Object value, Bytes out);
}
