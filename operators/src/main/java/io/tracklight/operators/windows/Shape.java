package io.tracklight.operators.windows;

import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.time.EventTimes;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where windows start and end: in microseconds, or for count windows in records.
 *
 * @param size for sessions, the gap
 */
record Shape(Kind kind, long size, long slide, long offset) {
    enum Kind {
        TIME,
        SESSION,
        COUNT
    }

    private static final Duration LONGEST = Duration.ofDays(36_500);
    private static final int MOST_OVERLAPPING = 100_000;

    private static final Key<Duration> SIZE =
            Key.optional("size", ValueType.DURATION, "The length of a tumbling or sliding window.");
    private static final Key<Duration> SLIDE = Key.optional(
            "slide",
            ValueType.DURATION,
            "The time between the starts of sliding windows: at most `size`, and at least a 100,000th of it.");
    private static final Key<Duration> OFFSET = Key.optional(
            "offset",
            ValueType.DURATION,
            "Windows line up with midnight UTC of 1970-01-01 plus this. Days in UTC+8 need `\"16h\"`.");
    private static final Key<Duration> GAP =
            Key.optional("gap", ValueType.DURATION, "The silence that ends a session.");
    private static final Key<Integer> RECORDS =
            Key.optional("records", ValueType.whole(1, Integer.MAX_VALUE), "The records in a count window.");
    private static final Key<Integer> SLIDE_RECORDS = Key.optional(
            "slideRecords",
            ValueType.whole(1, Integer.MAX_VALUE),
            "The records between the starts of count windows. By default `records`.");

    static final List<Key<?>> KEYS = List.of(SIZE, SLIDE, OFFSET, GAP, RECORDS, SLIDE_RECORDS);

    static Shape of(Settings settings, PlanContext context) {
        if (Stream.of(SIZE, GAP, RECORDS).filter(settings::has).count() != 1) {
            throw context.refuse(
                    settings.span(),
                    "a window needs exactly one of `size`, `gap` and `records`",
                    "`size` makes windows of a fixed length, `gap` sessions, and `records` windows of so many records");
        }
        requireWith(SIZE, SLIDE, settings, context);
        requireWith(SIZE, OFFSET, settings, context);
        requireWith(RECORDS, SLIDE_RECORDS, settings, context);
        if (settings.has(GAP)) {
            long gap = span(GAP, settings, context);
            return new Shape(Kind.SESSION, gap, gap, 0);
        } else if (settings.has(RECORDS)) {
            int size = settings.get(RECORDS);
            return new Shape(Kind.COUNT, size, settings.find(SLIDE_RECORDS).orElse(size), 0)
                    .checked(RECORDS, SLIDE_RECORDS, settings, context);
        }
        long size = span(SIZE, settings, context);
        long slide = settings.has(SLIDE) ? span(SLIDE, settings, context) : size;
        long offset = EventTimes.micros(settings.find(OFFSET).orElse(Duration.ZERO)) % slide;
        return new Shape(Kind.TIME, size, slide, offset).checked(SIZE, SLIDE, settings, context);
    }

    /** A key's length of time, in microseconds. */
    static long span(Key<Duration> key, Settings settings, PlanContext context) {
        Duration span = settings.get(key);
        if (span.toMillis() < 1 || span.compareTo(LONGEST) > 0) {
            throw context.refuse(
                    settings.span(key), "`" + key.name() + "` must be from 1 ms to 100 years", "write it like \"90s\"");
        }
        return EventTimes.micros(span);
    }

    private static void requireWith(Key<?> needed, Key<?> key, Settings settings, PlanContext context) {
        if (settings.has(key) && !settings.has(needed)) {
            throw context.refuse(
                    settings.span(key), "`" + key.name() + "` goes only with `" + needed.name() + "`", "remove it");
        }
    }

    private Shape checked(Key<?> sizeKey, Key<?> slideKey, Settings settings, PlanContext context) {
        if (slide > size) {
            throw context.refuse(
                    settings.span(slideKey),
                    "`" + slideKey.name() + "` is more than `" + sizeKey.name() + "`",
                    "records between two windows would count in none");
        } else if (size / slide > MOST_OVERLAPPING) {
            throw context.refuse(
                    settings.span(slideKey),
                    "each record would count in more than " + MOST_OVERLAPPING + " windows",
                    "raise `" + slideKey.name() + "`; a bare number as a time is milliseconds");
        }
        return this;
    }

    /** The end of the first window that holds that point. */
    long firstEnd(long at) {
        return at + slide - Math.floorMod(at - offset - size, slide);
    }

    /** The last start or end of any window, up to that point. Between two of these, records share all their windows. */
    long paneStart(long at) {
        return at - Math.min(Math.floorMod(at - offset, slide), Math.floorMod(at - offset - size, slide));
    }
}
