package io.tracklight.text;

import io.tracklight.data.Bytes;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;

/** Times as a count of seconds, milliseconds or microseconds. */
final class EpochFormat implements TimeFormat {
    private static final long YEAR_1990 = 631_152_000_000_000L;
    private static final long YEAR_2101 = 4_133_980_800_000_000L;

    private final long[] units;
    private final long earliest;
    private final long latest;
    private final long[] whole = new long[1];

    private EpochFormat(long earliest, long latest, long... units) {
        this.earliest = earliest;
        this.latest = latest;
        this.units = units;
    }

    static Optional<TimeFormat> named(String name) {
        long unit =
                switch (name.toLowerCase(Locale.ROOT)) {
                    case "epochseconds" -> 1_000_000;
                    case "epochmillis" -> 1_000;
                    case "epochmicros" -> 1;
                    default -> 0;
                };
        return unit == 0
                ? Optional.empty()
                : Optional.of(new EpochFormat(WallClock.YEAR_0, WallClock.YEAR_10000, unit));
    }

    /** Reads a number in the one unit that puts it between 1990 and 2100. */
    static TimeFormat bySize() {
        return new EpochFormat(YEAR_1990, YEAR_2101, 1_000_000, 1_000, 1);
    }

    @Override
    public long parse(byte[] bytes, int from, int end) {
        boolean isWhole = Numbers.parseLong(bytes, from, end - from, whole, 0);
        double count = isWhole ? (double) whole[0] : Numbers.parseDouble(bytes, from, end - from);
        for (long unit : units) {
            double micros = count * (double) unit;
            if (micros >= (double) earliest && micros < (double) latest) {
                double floor = Math.floor(count);
                return isWhole ? whole[0] * unit : ((long) floor) * unit + Math.round((count - floor) * (double) unit);
            }
        }
        return Times.NONE;
    }

    @Override
    public void append(long micros, Bytes out) {
        long unit = units[0];
        if (micros % unit == 0) {
            Numbers.append(micros / unit, out);
        } else if (Math.abs(micros) < 1L << 52) {
            Numbers.append((double) micros / (double) unit, out);
        } else {
            BigDecimal count = BigDecimal.valueOf(micros).divide(BigDecimal.valueOf(unit));
            out.append(count.toPlainString().getBytes(StandardCharsets.US_ASCII));
        }
    }
}
