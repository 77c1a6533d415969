package io.tracklight.studio.history;

import io.tracklight.studio.live.FenceEvent;

/** What waits to be written. */
sealed interface Entry {
    String layer();

    /** About how much memory it takes. */
    long weight();

    /** A feature's text, in that CRS; 0 where the CRS was in doubt. */
    record Update(String layer, String id, long time, int epsg, byte[] text) implements Entry {
        @Override
        public long weight() {
            return 128L + id.length() + text.length;
        }
    }

    record Event(String layer, FenceEvent event) implements Entry {
        @Override
        public long weight() {
            return event.weight();
        }
    }

    record Deletion(String layer) implements Entry {
        @Override
        public long weight() {
            return 64;
        }
    }
}
