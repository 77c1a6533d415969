package io.tracklight.data;

import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * How a stream reads, writes and judges times.
 *
 * @param format a {@code DateTimeFormatter} pattern, {@code epochSeconds}, {@code epochMillis} or {@code epochMicros};
 *     null for ISO 8601
 * @param zone the zone of times written without one
 * @param maxAhead how far an event time may lie ahead of the time its record was taken in
 * @param allowedLateness how far a record may be behind the latest and still take its place in time; null if not given
 */
public record TimeRules(
        @Nullable String format,
        ZoneId zone,
        Duration maxAhead,
        @Nullable Duration allowedLateness) {
    public static final TimeRules DEFAULT = new TimeRules(null, ZoneOffset.UTC, Duration.ofMinutes(10), null);
}
