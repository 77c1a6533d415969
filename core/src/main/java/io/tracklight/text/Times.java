package io.tracklight.text;

import io.tracklight.data.Bytes;
import io.tracklight.data.TimeRules;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Parses and prints times, which are microseconds since 1970-01-01T00:00Z. ISO 8601, epochs and patterns made of
 * numbers take no allocation. For one thread.
 */
public final class Times {
    /** What {@link #parse} returns for text that is no time. */
    public static final long NONE = Long.MIN_VALUE;

    private final TimeFormat format;
    private final @Nullable TimeFormat alsoRead;

    // A busy feed has many records to the second, so most times repeat the one before.
    private final Bytes lastText = new Bytes(32);
    private long lastParsed = NONE;
    private final Bytes lastPrinted = new Bytes(64);
    private long lastMicros = NONE;

    private Times(TimeFormat format, @Nullable TimeFormat alsoRead) {
        this.format = format;
        this.alsoRead = alsoRead;
    }

    public static Times of(TimeRules rules) {
        return of(rules.format(), rules.zone());
    }

    /**
     * Makes a parser and printer.
     *
     * @param format as {@link TimeRules#format()}
     * @throws IllegalArgumentException if the format is no pattern
     */
    public static Times of(@Nullable String format, ZoneId zone) {
        if (format == null) {
            return new Times(new IsoFormat(zone, true), EpochFormat.bySize());
        }
        TimeFormat stated = EpochFormat.named(format)
                .or(() -> NumericPattern.compile(format, zone))
                .orElseGet(() -> new WordPattern(format, zone));
        // A full ISO time means one thing only, unless the feed is said to put the day where ISO has the month.
        return new Times(stated, format.matches("[yu]+\\W*d.*") ? null : new IsoFormat(zone, false));
    }

    /** Why times cannot be read in that format, if so. */
    public static Optional<String> problemReading(String format) {
        String letters = format.replaceAll("'[^']*'", "");
        try {
            Times times = of(format, ZoneOffset.UTC);
            if (times.isNumber()) {
                return Optional.empty();
            }
            if (letters.contains("Y") && !letters.contains("w")) {
                return Optional.of("`Y` is the week-based year; the calendar year is `y`");
            }
            if (letters.contains("D") && letters.contains("M")) {
                return Optional.of("`D` is the day of the year; the day of the month is `d`");
            }
            if (letters.contains("h") && !letters.contains("a")) {
                return Optional.of("`h` counts to 12 and needs `a` for AM or PM; the 24-hour clock is `H`");
            }
            if (letters.matches(".*(H:MM|m:SS).*")) {
                return Optional.of("minutes are `mm` and seconds are `ss`; `MM` is the month and `SS` a fraction");
            }
            Bytes sample = new Bytes(64);
            times.append(1_700_000_000_000_000L, sample);
            return times.format.parse(sample.array(), 0, sample.size()) == NONE
                    ? Optional.of("it does not give a year (`yyyy`), a month (`MM`) and a day (`dd`)")
                    : Optional.empty();
        } catch (IllegalArgumentException notAPattern) {
            return Optional.of(String.valueOf(notAPattern.getMessage()));
        }
    }

    /** The time, or {@link #NONE}. Spaces around it are ignored. */
    public long parse(byte[] bytes, int from, int length) {
        if (Arrays.equals(bytes, from, from + length, lastText.array(), 0, lastText.size())) {
            return lastParsed;
        }
        int end = Numbers.trimEnd(bytes, from, from + length);
        int start = Numbers.trimStart(bytes, from, end);
        long micros = format.parse(bytes, start, end);
        if (micros == NONE && alsoRead != null) {
            micros = alsoRead.parse(bytes, start, end);
        }
        lastText.resize(0);
        lastText.append(bytes, from, length);
        lastParsed = micros;
        return micros;
    }

    /** Prints as UTF-8: a pattern in the stream's zone, ISO 8601 in UTC. */
    public void append(long micros, Bytes out) {
        if (micros != lastMicros || micros == NONE) {
            lastPrinted.resize(0);
            format.append(micros, lastPrinted);
            lastMicros = micros;
        }
        out.append(lastPrinted.array(), 0, lastPrinted.size());
    }

    public String toString(long micros) {
        Bytes text = new Bytes(32);
        append(micros, text);
        return text.toString();
    }

    /** Whether times print as bare numbers, which JSON writes without quotes. */
    public boolean isNumber() {
        return format instanceof EpochFormat;
    }
}
