package io.tracklight.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Bytes;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;

/** Any {@code DateTimeFormatter} pattern, with names in English. */
final class WordPattern implements TimeFormat {
    private final DateTimeFormatter formatter;
    private final ZoneId zone;

    WordPattern(String pattern, ZoneId zone) {
        this.zone = zone;
        this.formatter = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                // Strict parsing, which refuses 30 February, wants an era beside `y`.
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    @Override
    public long parse(byte[] bytes, int from, int end) {
        try {
            TemporalAccessor parsed = formatter.parse(new String(bytes, from, end - from, UTF_8));
            LocalTime time = parsed.query(TemporalQueries.localTime());
            ZoneId written = parsed.query(TemporalQueries.offset());
            if (written == null) {
                written = parsed.query(TemporalQueries.zone());
            }
            Instant instant = LocalDate.from(parsed)
                    .atTime(time == null ? LocalTime.MIDNIGHT : time)
                    .atZone(written == null ? zone : written)
                    .toInstant();
            return Math.multiplyExact(instant.getEpochSecond(), 1_000_000) + instant.get(ChronoField.MICRO_OF_SECOND);
        } catch (DateTimeException | ArithmeticException doesNotFit) {
            return Times.NONE;
        }
    }

    @Override
    public void append(long micros, Bytes out) {
        out.append(formatter
                .format(Instant.EPOCH.plus(micros, ChronoUnit.MICROS).atZone(zone))
                .getBytes(UTF_8));
    }
}
