package io.tracklight.studio.ogc.cql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.TimeRules;
import io.tracklight.text.Numbers;
import io.tracklight.text.Times;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Compares values. GeoJSON has no type for times, and a query parameter none at all, so text is read as the number, time
 * or boolean that it is compared with. Where it is none, the result is unknown. For one thread.
 */
final class Ordering {
    static final List<String> OPERATORS = List.of("<=", ">=", "<>", "=", "<", ">");

    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    /** In microseconds since 1970. */
    record Time(long micros) {}

    private final Times times = Times.of(TimeRules.DEFAULT);

    Term comparison(String operator, Term left, Term right) {
        boolean less = operator.contains("<");
        boolean equal = operator.contains("=");
        boolean greater = operator.contains(">");
        return row -> {
            Integer order = compare(left.of(row), right.of(row));
            return order == null ? null : order < 0 ? less : order > 0 ? greater : equal;
        };
    }

    private @Nullable Integer compare(@Nullable Object left, @Nullable Object right) {
        Time earlier = time(left);
        Time later = earlier == null ? null : time(right);
        if (earlier != null && later != null) {
            return Long.compare(earlier.micros(), later.micros());
        } else if (left instanceof String one && right instanceof String other) {
            return one.compareTo(other);
        }
        Number one = number(left);
        Number other = number(right);
        if (one == null || other == null) {
            return null;
        } else if (one instanceof Long && other instanceof Long) {
            return Long.compare(one.longValue(), other.longValue());
        }
        // Adding zero makes a negative zero equal to the other.
        return Double.compare(one.doubleValue() + 0.0, other.doubleValue() + 0.0);
    }

    @Nullable
    Time time(@Nullable Object value) {
        if (value instanceof String text && DATE.matcher(text).lookingAt()) {
            byte[] bytes = text.getBytes(UTF_8);
            long micros = times.parse(bytes, 0, bytes.length);
            return micros == Times.NONE ? null : new Time(micros);
        }
        return value instanceof Time time ? time : null;
    }

    /** A Long where that is exact. False and true are 0 and 1, as GDAL sends them. */
    static @Nullable Number number(@Nullable Object value) {
        if (Boolean.TRUE.equals(value) || "true".equals(value)) {
            return 1L;
        } else if (Boolean.FALSE.equals(value) || "false".equals(value)) {
            return 0L;
        } else if (value instanceof String text) {
            byte[] bytes = text.getBytes(UTF_8);
            long[] whole = new long[1];
            if (Numbers.parseLong(bytes, 0, bytes.length, whole, 0)) {
                return whole[0];
            }
            double number = Numbers.parseDouble(bytes, 0, bytes.length);
            return Double.isNaN(number) ? null : number;
        }
        return value instanceof Number number ? number : null;
    }
}
