package io.tracklight.text;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/** Turns a date and a time of day in one zone into an instant, and back. Remembers the last day and zone offset. */
final class WallClock {
    static final int YEAR = 0;
    static final int MONTH = 1;
    static final int DAY = 2;
    static final int HOUR = 3;
    static final int MINUTE = 4;
    static final int SECOND = 5;
    static final int MICRO = 6;

    /** Seconds ahead of UTC, or {@link #IN_ZONE}. */
    static final int OFFSET = 7;

    static final int IN_ZONE = Integer.MIN_VALUE;
    static final long YEAR_0 = -62_167_219_200_000_000L;
    static final long YEAR_10000 = 253_402_300_800_000_000L;

    private static final long MILLION = 1_000_000;
    private static final int DAY_SECONDS = 86_400;

    /** The reading, indexed by the constants above. */
    final int[] parts = new int[8];

    private final ZoneRules rules;
    private LocalDate date = LocalDate.EPOCH;
    private long epochDay;
    private int offset;
    private long offsetFrom;
    private long offsetUntil;

    WallClock(ZoneId zone) {
        rules = zone.getRules();
    }

    /** Midnight in the clock's zone, on a date yet to be set. */
    void clear() {
        parts[YEAR] = parts[MONTH] = parts[DAY] = parts[HOUR] = parts[MINUTE] = parts[SECOND] = parts[MICRO] = 0;
        parts[OFFSET] = IN_ZONE;
    }

    /** The instant of the reading, or {@link Times#NONE}. An hour that occurs twice is taken as the first. */
    long toMicros() {
        int year = parts[YEAR];
        int month = parts[MONTH];
        int day = parts[DAY];
        if (day != date.getDayOfMonth() || month != date.getMonthValue() || year != date.getYear()) {
            if (month < 1 || month > 12 || day < 1 || day > Month.of(month).length(Year.isLeap(year))) {
                return Times.NONE;
            }
            date = LocalDate.of(year, month, day);
            epochDay = date.toEpochDay();
        }
        // A leap second is read as the second before it.
        int time = parts[HOUR] * 3600 + parts[MINUTE] * 60 + Math.min(parts[SECOND], 59);
        if (parts[MINUTE] > 59 || parts[SECOND] > 60 || time * MILLION + parts[MICRO] > DAY_SECONDS * MILLION) {
            return Times.NONE;
        }
        long local = epochDay * DAY_SECONDS + time;
        return (parts[OFFSET] == IN_ZONE ? fromLocal(local) : local - parts[OFFSET]) * MILLION + parts[MICRO];
    }

    /** Sets the reading to that instant. */
    void set(long micros) {
        long seconds = Math.floorDiv(micros, MILLION);
        if (seconds < offsetFrom || seconds >= offsetUntil) {
            findOffset(seconds);
        }
        long day = Math.floorDiv(seconds + offset, DAY_SECONDS);
        if (day != epochDay) {
            date = LocalDate.ofEpochDay(day);
            epochDay = day;
        }
        int time = (int) (seconds + offset - day * DAY_SECONDS);
        parts[YEAR] = date.getYear();
        parts[MONTH] = date.getMonthValue();
        parts[DAY] = date.getDayOfMonth();
        parts[HOUR] = time / 3600;
        parts[MINUTE] = time / 60 % 60;
        parts[SECOND] = time % 60;
        parts[MICRO] = (int) (micros - seconds * MILLION);
        parts[OFFSET] = offset;
    }

    private long fromLocal(long local) {
        long seconds = local - offset;
        if (seconds < offsetFrom + DAY_SECONDS || seconds >= offsetUntil) {
            // In a gap or an overlap this is the offset before the change.
            seconds = local
                    - rules.getOffset(LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC))
                            .getTotalSeconds();
            findOffset(seconds);
        }
        return seconds;
    }

    private void findOffset(long seconds) {
        Instant instant = Instant.ofEpochSecond(seconds);
        ZoneOffsetTransition before = rules.previousTransition(instant.plusSeconds(1));
        ZoneOffsetTransition after = rules.nextTransition(instant);
        offset = rules.getOffset(instant).getTotalSeconds();
        offsetFrom = before == null ? Long.MIN_VALUE : before.toEpochSecond();
        offsetUntil = after == null ? Long.MAX_VALUE : after.toEpochSecond();
    }
}
