package io.tracklight.connector.net;

import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.node.PlanContext;

/** The most bytes of one body or message, which must fit in memory. */
public record SizeLimit(int bytes, String key) {
    private static final int LARGEST = 1 << 30;

    public static SizeLimit of(Settings settings, Key<Long> key, PlanContext context) {
        long bytes = settings.get(key);
        if (bytes < 1 || bytes > LARGEST) {
            throw context.refuse(
                    settings.span(key), "`" + key.name() + "` must be from 1 byte to 1 GB", "write it like `\"16MB\"`");
        }
        return new SizeLimit((int) bytes, key.name());
    }

    /** What was too much, in a user's words. */
    public String excess() {
        return "more than " + bytes + " bytes, the limit set by `" + key + "`";
    }
}
