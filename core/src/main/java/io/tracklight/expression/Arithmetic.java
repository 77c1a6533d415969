package io.tracklight.expression;

import static io.tracklight.data.FieldType.DOUBLE;
import static io.tracklight.data.FieldType.INT64;
import static io.tracklight.data.FieldType.TEXT;

import io.tracklight.data.DoubleColumn;
import io.tracklight.data.LongColumn;
import java.util.ArrayList;
import java.util.List;

/** {@code + - * / %}. Whole numbers stay whole and exact, except under {@code /}. */
final class Arithmetic {
    static final String OVERFLOW = "integer overflow";
    static final String TOO_LARGE = "the result is too large for a DOUBLE";

    private Arithmetic() {}

    static Term bind(Call call) {
        char operator = call.syntax().text().charAt(0);
        if (call.count() == 1) {
            Values zero = Values.constant(INT64, 0L);
            return call.resolve(
                    Overload.of(INT64, (frame, a) -> longs('-', frame, zero, a[0]), INT64),
                    Overload.of(DOUBLE, (frame, a) -> doubles('-', frame, zero.asDoubles(), a[0]), DOUBLE));
        }
        List<Overload> overloads = new ArrayList<>();
        if (operator != '/') {
            overloads.add(Overload.of(INT64, (frame, a) -> longs(operator, frame, a[0], a[1]), INT64, INT64));
        }
        overloads.add(Overload.of(DOUBLE, (frame, a) -> doubles(operator, frame, a[0], a[1]), DOUBLE, DOUBLE));
        if (operator == '+') {
            overloads.add(Overload.of(TEXT, (frame, a) -> Utf8.join(frame, a, false), TEXT, TEXT));
        }
        return call.resolve(overloads);
    }

    /** Makes a column of results, and fails the rows that have left the range of a double. */
    static Values finite(Frame frame, double[] values) {
        for (int row = 0; row < values.length; row++) {
            if (Math.abs(values[row]) == Double.POSITIVE_INFINITY) {
                frame.fail(row, TOO_LARGE, "");
                values[row] = Double.NaN;
            }
        }
        return Values.of(new DoubleColumn(values, values.length));
    }

    private static Values doubles(char operator, Frame frame, Values left, Values right) {
        double[] out = new double[frame.size()];
        for (int row = 0; row < out.length; row++) {
            double a = left.doubleAt(row);
            double b = right.doubleAt(row);
            out[row] = switch (operator) {
                case '+' -> a + b;
                case '-' -> a - b;
                case '*' -> a * b;
                case '/' -> b == 0 ? Double.NaN : a / b;
                default -> a % b;
            };
        }
        return finite(frame, out);
    }

    private static Values longs(char operator, Frame frame, Values left, Values right) {
        LongColumn.Builder out = new LongColumn.Builder(frame.size());
        for (int row = 0; row < frame.size(); row++) {
            long a = left.longAt(row);
            long b = right.longAt(row);
            if (!left.hasLong(row) || !right.hasLong(row) || (operator == '%' && b == 0)) {
                out.setNull(row);
                continue;
            }
            try {
                out.set(row, exact(operator, a, b));
            } catch (ArithmeticException overflow) {
                frame.fail(row, OVERFLOW, a + " " + operator + " " + b);
                out.setNull(row);
            }
        }
        return Values.of(out.build(frame.size()));
    }

    private static long exact(char operator, long a, long b) {
        return switch (operator) {
            case '+' -> Math.addExact(a, b);
            case '-' -> Math.subtractExact(a, b);
            case '*' -> Math.multiplyExact(a, b);
            default -> a % b;
        };
    }
}
