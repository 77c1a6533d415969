package io.tracklight.connector.http;

import io.tracklight.net.Trouble;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The pause that a server has asked for. Safe for any thread. */
final class RetryAfter {
    /** A wrong clock or header must not silence a node for days. */
    private static final Duration LONGEST = Duration.ofHours(1);

    private volatile long untilNanos = System.nanoTime();

    /** Reads seconds or an HTTP date; anything else asks for no pause. */
    static Duration parse(@Nullable String header, Instant now) {
        if (header == null) {
            return Duration.ZERO;
        }
        try {
            Duration asked = header.matches("\\d{1,18}")
                    ? Duration.ofSeconds(Long.parseLong(header))
                    : Duration.between(
                            now,
                            ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME)
                                    .toInstant());
            return asked.isNegative() ? Duration.ZERO : Collections.min(List.of(asked, LONGEST));
        } catch (DateTimeParseException e) {
            return Duration.ZERO;
        }
    }

    void note(@Nullable String header) {
        if (header != null) {
            untilNanos = System.nanoTime() + parse(header, Instant.now()).toNanos();
        }
    }

    void sitOut() throws InterruptedIOException {
        try {
            TimeUnit.NANOSECONDS.sleep(untilNanos - System.nanoTime());
        } catch (InterruptedException e) {
            throw Trouble.interrupted();
        }
    }
}
