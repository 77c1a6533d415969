package io.tracklight.model;

import io.tracklight.node.Internal;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the values that a model writes as one word. Each result is empty where the word is not of that type. */
@Internal
public final class Literals {
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})([eE][-+]?\\d{1,3})?");
    private static final Pattern QUANTITY = Pattern.compile("(\\d{1,19}(?:\\.\\d{1,9})?) *([a-zA-Z]*)");
    private static final Pattern SPACE_AFTER_DRIVE = Pattern.compile("^([a-zA-Z]:) +(?=[\\\\/])");
    private static final Map<String, Long> MILLIS =
            Map.of("", 1L, "ms", 1L, "s", 1000L, "m", 60_000L, "min", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
    private static final Map<String, Long> BYTES = Map.of(
            "", 1L, "b", 1L, "kb", 1L << 10, "kib", 1L << 10, "mb", 1L << 20, "mib", 1L << 20, "gb", 1L << 30, "gib",
            1L << 30, "tb", 1L << 40, "tib", 1L << 40);
    /** A century: any duration can then be counted in nanoseconds and added to a time. */
    private static final long LONGEST_MILLIS = Duration.ofDays(36_525).toMillis();

    private Literals() {}

    /** Such as {@code 90s}; a bare number is milliseconds. */
    public static Optional<Duration> duration(String word) {
        return quantity(word, MILLIS).filter(millis -> millis <= LONGEST_MILLIS).map(Duration::ofMillis);
    }

    /** Such as {@code 64MB}, in powers of 1024; a bare number is bytes. */
    public static Optional<Long> size(String word) {
        return quantity(word, BYTES);
    }

    static Optional<Boolean> bool(String word) {
        return word.equalsIgnoreCase("true") || word.equalsIgnoreCase("false")
                ? Optional.of(Boolean.parseBoolean(word))
                : Optional.empty();
    }

    static Optional<Double> number(String word) {
        return decimal(word).map(BigDecimal::doubleValue).filter(Double::isFinite);
    }

    static Optional<Long> whole(String word) {
        return decimal(word).flatMap(Literals::exact);
    }

    static Optional<Charset> charset(String word) {
        try {
            return Optional.of(Charset.forName(word));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    static Optional<ZoneId> zone(String word) {
        try {
            return Optional.of(ZoneId.of(word));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    /** Mends the slips in iServer's own examples: extra single quotes, and a space after a drive letter. */
    public static String path(String written) {
        String path = written.strip();
        if (path.length() > 1 && path.startsWith("'") && path.endsWith("'")) {
            path = path.substring(1, path.length() - 1).strip();
        }
        return SPACE_AFTER_DRIVE.matcher(path).replaceFirst("$1");
    }

    private static Optional<BigDecimal> decimal(String word) {
        return NUMBER.matcher(word).matches() ? Optional.of(new BigDecimal(word)) : Optional.empty();
    }

    private static Optional<Long> quantity(String word, Map<String, Long> units) {
        Matcher parts = QUANTITY.matcher(word);
        Long unit = parts.matches() ? units.get(parts.group(2).toLowerCase(Locale.ROOT)) : null;
        return unit == null
                ? Optional.empty()
                : exact(new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit)));
    }

    private static Optional<Long> exact(BigDecimal number) {
        try {
            return Optional.of(number.longValueExact());
        } catch (ArithmeticException e) {
            return Optional.empty();
        }
    }
}
