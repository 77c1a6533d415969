package io.tracklight.expression;

import static io.tracklight.data.FieldType.DATETIME;
import static io.tracklight.data.FieldType.DOUBLE;
import static io.tracklight.data.FieldType.INT64;

import io.tracklight.data.Bytes;
import io.tracklight.expression.Kernel.RowFailure;
import io.tracklight.text.Numbers;
import io.tracklight.text.Times;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Functions on times. None reads the clock, since a replay must give the same result. */
final class TimeFunctions {
    private static final long SECOND = 1_000_000;
    private static final long MILLISECOND = 1_000;
    /** The years 1 to 9999, in microseconds. */
    private static final long EARLIEST = -62_135_596_800L * SECOND;

    private static final long END = 253_402_300_800L * SECOND;

    private TimeFunctions() {}

    static List<Builtin> all() {
        return List.of(
                part("year", "The year.", ChronoField.YEAR),
                part("month", "1 to 12.", ChronoField.MONTH_OF_YEAR),
                part("day", "The day of the month.", ChronoField.DAY_OF_MONTH),
                part("dayOfWeek", "1 for Monday to 7 for Sunday.", ChronoField.DAY_OF_WEEK),
                part("hour", "0 to 23.", ChronoField.HOUR_OF_DAY),
                part("minute", "0 to 59.", ChronoField.MINUTE_OF_HOUR),
                part("second", "0 to 59.", ChronoField.SECOND_OF_MINUTE),
                Builtin.of("epochSeconds(time)", "Whole seconds since 1970.", sinceEpoch(SECOND)),
                Builtin.of("epochMillis(time)", "Whole milliseconds since 1970.", sinceEpoch(MILLISECOND)),
                Builtin.of("fromEpochSeconds(number)", "The time that many seconds after 1970.", fromEpoch(SECOND)),
                Builtin.of(
                        "fromEpochMillis(number)",
                        "The time that many milliseconds after 1970.",
                        fromEpoch(MILLISECOND)),
                Builtin.of(
                        "addSeconds(time, seconds)", "A later time, or an earlier one.", call -> Casts.timeAt(call, 0)
                                .resolve(Overload.rowByRow(
                                        DATETIME, a -> plus((Long) a[0], (Double) a[1], SECOND), DATETIME, DOUBLE))),
                Builtin.of("secondsBetween(from, to)", "A DOUBLE, negative if `to` is earlier.", call -> Casts.timeAt(
                                Casts.timeAt(call, 0), 1)
                        .resolve(
                                Overload.rowByRow(DOUBLE, a -> ((Long) a[1] - (Long) a[0]) / 1e6, DATETIME, DATETIME))),
                Builtin.of(
                        "formatTime(time, pattern, zone?)",
                        "Text in a pattern such as `yyyy-MM-dd HH:mm`.",
                        call -> Casts.timeAt(call, 0).only(0).resolve(Casts.printingTimes(format(call)))),
                Builtin.of(
                        "parseTime(text, pattern, zone?)",
                        "Reads a time; the pattern is as for `dateTimeFormat`.",
                        TimeFunctions::parse));
    }

    private static Builtin part(String name, String help, ChronoField field) {
        return Builtin.of(name + "(time, zone?)", help, call -> {
            ZoneId zone = zone(call, 1);
            Kernel.OnRow read = a -> Instant.EPOCH
                    .plus((Long) a[0], ChronoUnit.MICROS)
                    .atZone(zone)
                    .getLong(field);
            return Casts.timeAt(call, 0).only(0).resolve(Overload.rowByRow(INT64, read, DATETIME));
        });
    }

    private static Builtin.Binder sinceEpoch(long unit) {
        return call -> Casts.timeAt(call, 0)
                .resolve(Overload.rowByRow(INT64, a -> Math.floorDiv((Long) a[0], unit), DATETIME));
    }

    private static Overload fromEpoch(long unit) {
        return Overload.rowByRow(DATETIME, a -> plus(0, (Double) a[0], unit), DOUBLE);
    }

    /** The whole units are added apart, since their microseconds may not fit a double. */
    private static long plus(long micros, double amount, long unit) {
        double about = (double) micros + amount * (double) unit;
        if (about < (double) EARLIEST || about >= (double) END) {
            throw new RowFailure("a time is outside the years 1 to 9999", Numbers.toString(amount));
        }
        return micros + ((long) amount) * unit + Math.round(amount % 1 * (double) unit);
    }

    private static Term parse(Call call) {
        Optional<String> problem = Times.problemReading(call.fixedText(1, "pattern"));
        if (problem.isPresent()) {
            throw call.refuse(1, "times cannot be read in this pattern", problem.get());
        }
        return call.with(0, Casts.text(call.only(0))).only(0).resolve(Casts.parsingTimes(format(call)));
    }

    private static Supplier<Times> format(Call call) {
        String pattern = call.fixedText(1, "pattern");
        ZoneId zone = zone(call, 2);
        try {
            Times.of(pattern, zone).append(0, new Bytes(64));
        } catch (IllegalArgumentException | DateTimeException e) {
            throw call.refuse(1, "bad time pattern: " + e.getMessage(), "write it like 'yyyy-MM-dd HH:mm:ss'");
        }
        return () -> Times.of(pattern, zone);
    }

    private static ZoneId zone(Call call, int index) {
        if (index >= call.count()) {
            return call.schema().time().zone();
        }
        String name = call.fixedText(index, "time zone");
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw call.refuse(
                    index,
                    "unknown time zone `" + Reporter.brief(name) + "`",
                    "write it like 'Asia/Shanghai' or '+08:00'");
        }
    }
}
