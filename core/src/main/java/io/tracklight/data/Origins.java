package io.tracklight.data;

import java.util.Arrays;

/**
 * Where records came from. Made once at intake; the batches downstream point into it.
 *
 * @param places the line, offset or message number within the source
 * @param parts which of the records at that place, from 0
 * @param intakeMillis when the record was taken in
 * @param texts the record as it came, which unlike a field's text need not be valid UTF-8
 */
public record Origins(Source[] sources, long[] places, int[] parts, long[] intakeMillis, TextColumn texts) {
    public int size() {
        return texts.size();
    }

    /** The place in a user's words, such as {@code buses.csv line 12}. */
    public String describe(int origin) {
        String place = sources[origin].label() + " " + places[origin];
        return parts[origin] == 0 ? place : place + ", record " + (parts[origin] + 1);
    }

    /** Collects {@link Origins}; build once. */
    public static final class Builder {
        private Source[] sources;
        private long[] places;
        private int[] parts;
        private long[] intakeMillis;
        private final TextColumn.Builder texts;
        private int size;

        public Builder(int capacity, int textCapacity) {
            sources = new Source[capacity];
            places = new long[capacity];
            parts = new int[capacity];
            intakeMillis = new long[capacity];
            texts = new TextColumn.Builder(capacity, textCapacity);
        }

        public void add(Source source, long place, int part, long millis, byte[] text, int from, int length) {
            if (size == places.length) {
                int capacity = 2 * size + 8;
                sources = Arrays.copyOf(sources, capacity);
                places = Arrays.copyOf(places, capacity);
                parts = Arrays.copyOf(parts, capacity);
                intakeMillis = Arrays.copyOf(intakeMillis, capacity);
            }
            sources[size] = source;
            places[size] = place;
            parts[size] = part;
            intakeMillis[size] = millis;
            texts.set(size++, text, from, length);
        }

        /** Copies one origin, for a record that is held back or crosses to another worker. */
        public void add(Origins from, int origin) {
            add(
                    from.sources[origin],
                    from.places[origin],
                    from.parts[origin],
                    from.intakeMillis[origin],
                    from.texts.bytes(),
                    from.texts.start(origin),
                    from.texts.length(origin));
        }

        public int size() {
            return size;
        }

        public int textBytes() {
            return texts.byteCount();
        }

        public Origins build() {
            return new Origins(sources, places, parts, intakeMillis, texts.build(size));
        }
    }
}
