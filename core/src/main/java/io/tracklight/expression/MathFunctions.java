package io.tracklight.expression;

import static io.tracklight.data.FieldType.DATETIME;
import static io.tracklight.data.FieldType.DOUBLE;
import static io.tracklight.data.FieldType.INT64;

import io.tracklight.data.LongColumn;
import io.tracklight.expression.Kernel.RowFailure;
import io.tracklight.text.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** Functions on numbers. They use StrictMath, so that a replay on another machine gives the same digits. */
final class MathFunctions {
    /** A double has no digits further from the point than this. */
    private static final int MOST_DIGITS = 400;

    private MathFunctions() {}

    static List<Builtin> all() {
        return List.of(
                Builtin.of(
                        "abs(number)",
                        "Without its sign.",
                        Overload.rowByRow(INT64, a -> abs((Long) a[0]), INT64),
                        unary(Math::abs)),
                Builtin.of("min(value, value, ...)", "The least of some numbers or times.", call -> extreme(call, -1)),
                Builtin.of(
                        "max(value, value, ...)", "The greatest of some numbers or times.", call -> extreme(call, 1)),
                Builtin.of(
                        "round(number, digits?)",
                        "The nearest INT64, or the nearest DOUBLE with that many decimals. Halves go away from zero.",
                        Overload.unchanged(INT64),
                        Casts.wholes(MathFunctions::round),
                        Overload.rowByRow(DOUBLE, a -> round((Double) a[0], (Long) a[1]), DOUBLE, INT64)),
                Builtin.of("floor(number)", "Rounds down.", Overload.unchanged(INT64), Casts.wholes(Math::floor)),
                Builtin.of("ceil(number)", "Rounds up.", Overload.unchanged(INT64), Casts.wholes(Math::ceil)),
                Builtin.of("sqrt(number)", "The square root; null below 0.", unary(Math::sqrt)),
                Builtin.of(
                        "pow(base, exponent)",
                        "The power as a DOUBLE; null where there is none.",
                        binary((base, power) -> Double.isNaN(base) || (base == 0 && power < 0)
                                ? Double.NaN
                                : StrictMath.pow(base, power))),
                Builtin.of("exp(number)", "e to that power.", unary(StrictMath::exp)),
                Builtin.of(
                        "ln(number)",
                        "The natural logarithm; null unless above 0.",
                        unary(number -> number > 0 ? StrictMath.log(number) : Double.NaN)),
                Builtin.of(
                        "log10(number)",
                        "The logarithm to base 10; null unless above 0.",
                        unary(number -> number > 0 ? StrictMath.log10(number) : Double.NaN)),
                Builtin.of("sin(radians)", "The sine.", unary(StrictMath::sin)),
                Builtin.of("cos(radians)", "The cosine.", unary(StrictMath::cos)),
                Builtin.of("tan(radians)", "The tangent.", unary(StrictMath::tan)),
                Builtin.of("asin(number)", "The arc sine in radians.", unary(StrictMath::asin)),
                Builtin.of("acos(number)", "The arc cosine in radians.", unary(StrictMath::acos)),
                Builtin.of("atan(number)", "The arc tangent in radians.", unary(StrictMath::atan)),
                Builtin.of("atan2(y, x)", "The angle of a vector in radians.", binary(StrictMath::atan2)),
                Builtin.of("radians(degrees)", "Degrees as radians.", unary(StrictMath::toRadians)),
                Builtin.of("degrees(radians)", "Radians as degrees.", unary(StrictMath::toDegrees)),
                Builtin.of("pi()", "The number pi.", call -> Term.constant(DOUBLE, Math.PI)));
    }

    private static Overload unary(DoubleUnaryOperator function) {
        return Overload.of(
                DOUBLE, (frame, a) -> map(frame, a[0], a[0], (number, same) -> function.applyAsDouble(number)), DOUBLE);
    }

    private static Overload binary(DoubleBinaryOperator function) {
        return Overload.of(DOUBLE, (frame, a) -> map(frame, a[0], a[1], function), DOUBLE, DOUBLE);
    }

    private static Values map(Frame frame, Values left, Values right, DoubleBinaryOperator function) {
        double[] out = new double[frame.size()];
        for (int row = 0; row < out.length; row++) {
            out[row] = function.applyAsDouble(left.doubleAt(row), right.doubleAt(row));
        }
        return Arithmetic.finite(frame, out);
    }

    private static long abs(long number) {
        if (number == Long.MIN_VALUE) {
            throw new RowFailure(Arithmetic.OVERFLOW, "abs(" + number + ")");
        }
        return Math.abs(number);
    }

    private static double round(double number) {
        double floor = Math.floor(Math.abs(number));
        return Math.copySign(Math.abs(number) - floor >= 0.5 ? floor + 1 : floor, number);
    }

    /** Rounds the digits that the user sees: 2.675 goes to 2.68, although the double is a shade below it. */
    private static double round(double number, long digits) {
        int scale = (int) Math.max(-MOST_DIGITS, Math.min(MOST_DIGITS, digits));
        double rounded = new BigDecimal(Numbers.toString(number))
                .setScale(scale, RoundingMode.HALF_UP)
                .doubleValue();
        if (Double.isInfinite(rounded)) {
            throw new RowFailure(Arithmetic.TOO_LARGE, "");
        }
        return rounded;
    }

    private static Term extreme(Call call, int sign) {
        Kernel longs = (frame, arguments) -> {
            LongColumn.Builder out = new LongColumn.Builder(frame.size());
            for (int row = 0; row < frame.size(); row++) {
                long best = arguments[0].longAt(row);
                boolean present = true;
                for (Values argument : arguments) {
                    present &= argument.hasLong(row);
                    best = sign > 0 ? Math.max(best, argument.longAt(row)) : Math.min(best, argument.longAt(row));
                }
                out.set(row, best);
                if (!present) {
                    out.setNull(row);
                }
            }
            return Values.of(out.build(frame.size()));
        };
        Kernel doubles = (frame, arguments) -> {
            Values best = arguments[0];
            for (int i = 1; i < arguments.length; i++) {
                best = map(frame, best, arguments[i], sign > 0 ? Math::max : Math::min);
            }
            return best;
        };
        return call.resolve(
                new Overload(Collections.nCopies(call.count(), INT64), INT64, longs),
                new Overload(Collections.nCopies(call.count(), DOUBLE), DOUBLE, doubles),
                new Overload(Collections.nCopies(call.count(), DATETIME), DATETIME, longs));
    }
}
