package io.tracklight.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.tracklight.data.Bytes;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** ISO 8601 in its usual spellings, all with the year first. Prints in UTC. */
final class IsoFormat implements TimeFormat {
    private static final byte[] AFTER_PART = "--T::".getBytes(US_ASCII);

    private final WallClock local;
    private final WallClock utc = new WallClock(ZoneOffset.UTC);
    private final TimeCursor text = new TimeCursor();
    private final boolean takesBareDates;

    IsoFormat(ZoneId zone, boolean takesBareDates) {
        this.local = new WallClock(zone);
        this.takesBareDates = takesBareDates;
    }

    @Override
    public long parse(byte[] bytes, int from, int end) {
        int[] parts = local.parts;
        local.clear();
        text.start(bytes, from, end);
        parts[WallClock.YEAR] = text.number(4, 4);
        int mark = text.take('-') ? '-' : text.take('/') ? '/' : 0;
        int fewest = mark == 0 ? 2 : 1;
        parts[WallClock.MONTH] = text.number(fewest, 2);
        text.require(mark == 0 || text.take(mark));
        parts[WallClock.DAY] = text.number(fewest, 2);
        if (text.take('T') || text.take(' ') || text.take('t')) {
            readTime(parts, fewest);
        } else {
            // Eight digits alone might as well be a count of seconds.
            text.require(takesBareDates && mark != 0);
        }
        return text.fitted() ? local.toMicros() : Times.NONE;
    }

    private void readTime(int[] parts, int fewestHourDigits) {
        parts[WallClock.HOUR] = text.number(fewestHourDigits, 2);
        boolean colons = text.take(':');
        parts[WallClock.MINUTE] = text.number(2, 2);
        if (colons ? text.take(':') : text.atDigit()) {
            parts[WallClock.SECOND] = text.number(2, 2);
            if (text.take('.') || text.take(',')) {
                parts[WallClock.MICRO] = text.fraction();
            }
        }
        if (!text.atEnd()) {
            text.take(' ');
            parts[WallClock.OFFSET] = text.offset();
        }
    }

    @Override
    public void append(long micros, Bytes out) {
        if (micros < WallClock.YEAR_0 || micros >= WallClock.YEAR_10000) {
            out.append(Instant.EPOCH.plus(micros, ChronoUnit.MICROS).toString().getBytes(US_ASCII));
            return;
        }
        utc.set(micros);
        byte[] bytes = out.reserve(Numbers.ROOM);
        int at = Digits.padded(utc.parts[WallClock.YEAR], 4, bytes, out.size());
        for (int part = WallClock.MONTH; part <= WallClock.SECOND; part++) {
            bytes[at] = AFTER_PART[part - 1];
            at = Digits.padded(utc.parts[part], 2, bytes, at + 1);
        }
        int fraction = utc.parts[WallClock.MICRO];
        if (fraction != 0) {
            bytes[at] = '.';
            at = Digits.padded(fraction, 6, bytes, at + 1) - (fraction % 1000 == 0 ? 3 : 0);
        }
        bytes[at] = 'Z';
        out.resize(at + 1);
    }
}
