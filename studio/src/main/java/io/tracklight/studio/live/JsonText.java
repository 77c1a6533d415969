package io.tracklight.studio.live;

import io.tracklight.data.Bytes;
import io.tracklight.format.json.JsonSyntax;
import io.tracklight.text.Numbers;
import org.jspecify.annotations.Nullable;

/** Builds JSON of which much is already encoded. For one thread. */
public final class JsonText {
    private static final JsonSyntax SYNTAX = new JsonSyntax();

    private final Bytes out = new Bytes(256);

    /** ASCII that is JSON as it stands. */
    public JsonText raw(String ascii) {
        byte[] array = out.reserve(ascii.length());
        for (int i = 0; i < ascii.length(); i++) {
            array[out.size() + i] = (byte) ascii.charAt(i);
        }
        out.resize(out.size() + ascii.length());
        return this;
    }

    /** Text, a number, a boolean or null, or a list or map of such. */
    public JsonText value(@Nullable Object value) {
        SYNTAX.object(value, out);
        return this;
    }

    public JsonText number(long value) {
        Numbers.append(value, out);
        return this;
    }

    public JsonText number(double value) {
        Numbers.append(value, out);
        return this;
    }

    /** Adds a comma, unless this is the start of an array or object. */
    public JsonText next() {
        byte last = out.array()[out.size() - 1];
        return last == '[' || last == '{' ? this : raw(",");
    }

    public Bytes bytes() {
        return out;
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
