package io.tracklight.compiler.guess;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.text.Times;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The column that holds the time of each record.
 *
 * @param format empty where the default reading fits
 */
record TimeGuess(Sample.Column column, String format) {
    private static final List<String> NAMES = List.of(
            "time|timestamp|datetime|date_time|ts|t", ".*(datetime|timestamp|_time|_at)", ".*(time|date|epoch).*");
    private static final List<String> CLOCKS =
            List.of(" HH:mm:ss", " HH:mm", " H:mm:ss", " H:mm", " h:mm:ss a", " h:mm a", "");
    private static final List<String> DATES = List.of(
            "dd/MM/yyyy", "MM/dd/yyyy", "d/M/yyyy", "M/d/yyyy", "dd.MM.yyyy", "d.M.yyyy", "dd-MM-yyyy", "MM-dd-yyyy");
    private static final long YEAR_1900 = -2_208_988_800_000_000L;
    private static final long YEAR_2100 = 4_102_444_800_000_000L;

    /** Where day and month could be either way round, it says so and takes no time. */
    static Optional<TimeGuess> of(Sample sample, Consumer<String> guesses) {
        Sample.Column column = Guesses.byName(
                        sample, NAMES, each -> !formats(each).isEmpty())
                .or(() -> sample.columns().stream()
                        .filter(each -> !Guesses.isMostlyNumbers(each, sample)
                                && !formats(each).isEmpty())
                        .findFirst())
                .orElse(null);
        if (column == null) {
            guesses.accept("time: none found");
            return Optional.empty();
        }
        List<String> formats = formats(column);
        TimeGuess first = new TimeGuess(column, formats.get(0));
        for (String format : formats) {
            if (!first.format.isEmpty() && !Arrays.equals(first.times(), new TimeGuess(column, format).times())) {
                guesses.accept("time: `" + column.name() + "` could be `" + first.format + "` or `" + format
                        + "`, so it is read as text; make it DATETIME, and give the right one as `dateTimeFormat`");
                return Optional.empty();
            }
        }
        return Optional.of(first);
    }

    /** Those that read every value. Digits in a row come first, since they would pass for an epoch time too. */
    private static List<String> formats(Sample.Column column) {
        Stream<String> spelled = DATES.stream().flatMap(date -> CLOCKS.stream().map(clock -> date + clock));
        return Stream.concat(Stream.of("yyyyMMddHHmmss", ""), spelled)
                .filter(format -> reads(format, column))
                .toList();
    }

    static boolean reads(String format, Sample.Column column) {
        Times times = Times.of(format.isEmpty() ? null : format, ZoneOffset.UTC);
        List<String> given = column.given();
        // A pattern reads full ISO times too, which must not count for it.
        boolean patternIsNeeded = format.isEmpty() || !reads("", column);
        return !given.isEmpty()
                && given.stream()
                        .mapToLong(value -> parse(times, value))
                        .allMatch(micros -> micros > YEAR_1900 && micros < YEAR_2100)
                && patternIsNeeded;
    }

    private static long parse(Times times, String value) {
        byte[] bytes = value.getBytes(UTF_8);
        return times.parse(bytes, 0, bytes.length);
    }

    private long[] times() {
        Times times = Times.of(format.isEmpty() ? null : format, ZoneOffset.UTC);
        return column.values().stream().mapToLong(value -> parse(times, value)).toArray();
    }

    /** The records that are older than one before them of the same object, or lie in the future. */
    long countOutOfTurn(List<String> ids) {
        long[] times = times();
        long now = 1000 * System.currentTimeMillis();
        Map<String, Long> latest = new HashMap<>();
        return IntStream.range(0, times.length)
                .filter(row -> times[row] != Times.NONE)
                .filter(row -> times[row] > now || latest.merge(ids.get(row), times[row], Math::max) > times[row])
                .count();
    }
}
