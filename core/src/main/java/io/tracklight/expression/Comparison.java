package io.tracklight.expression;

import static io.tracklight.data.FieldType.ANY;
import static io.tracklight.data.FieldType.BOOLEAN;
import static io.tracklight.data.FieldType.DATETIME;
import static io.tracklight.data.FieldType.DOUBLE;
import static io.tracklight.data.FieldType.INT64;
import static io.tracklight.data.FieldType.LONGBINARY;
import static io.tracklight.data.FieldType.TEXT;

import io.tracklight.data.FieldType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** A comparison operator, as the set of outcomes for which it holds. With null there is no outcome. */
final class Comparison {
    private static final int LESS = 1;
    private static final int EQUAL = 2;
    private static final int GREATER = 4;

    private final int holds;

    Comparison(String operator) {
        holds = switch (operator) {
            case "=" -> EQUAL;
            case "!=" -> LESS | GREATER;
            case "<" -> LESS;
            case "<=" -> LESS | EQUAL;
            case ">" -> GREATER;
            default -> GREATER | EQUAL;
        };
    }

    boolean isEquality() {
        return holds == EQUAL || holds == (LESS | GREATER);
    }

    Term bind(Call written) {
        Call call = written;
        for (int side = 0; side < 2; side++) {
            if (call.type(1 - side) == DATETIME) {
                call = Casts.timeAt(call, side);
            }
        }
        List<Overload> overloads = new ArrayList<>(List.of(
                Overload.of(BOOLEAN, this::longs, INT64, INT64),
                Overload.of(BOOLEAN, (frame, a) -> mixed(frame, a[0], a[1], holds), INT64, DOUBLE),
                Overload.of(BOOLEAN, (frame, a) -> mixed(frame, a[1], a[0], mirrored()), DOUBLE, INT64),
                Overload.of(BOOLEAN, this::doubles, DOUBLE, DOUBLE),
                Overload.of(BOOLEAN, this::texts, TEXT, TEXT),
                Overload.of(BOOLEAN, this::longs, DATETIME, DATETIME)));
        if (isEquality()) {
            overloads.add(Overload.of(BOOLEAN, this::longs, BOOLEAN, BOOLEAN));
            overloads.add(Overload.of(BOOLEAN, this::objects, LONGBINARY, LONGBINARY));
        }
        if (call.type(0) == ANY || call.type(1) == ANY) {
            if (isEquality()) {
                overloads.add(Overload.of(BOOLEAN, this::objects, ANY, ANY));
            }
            return Logic.nullAsFalse(call.resolve(overloads));
        }
        if (isEquality() && call.type(0) == call.type(1) && call.type(0).storage() == FieldType.Storage.OBJECT) {
            return call.apply(BOOLEAN, this::objects);
        }
        requireComparable(call);
        return call.resolve(overloads);
    }

    private static void requireComparable(Call call) {
        FieldType left = call.type(0);
        FieldType right = call.type(1);
        if (left != right && !(left.isNumber() && right.isNumber())) {
            int odd = right == TEXT || (left == DATETIME && right.isNumber()) ? 1 : 0;
            throw call.reporter()
                    .refuse(
                            call.syntax(),
                            "cannot compare `" + call.source(0) + "`, which is " + left + ", with `" + call.source(1)
                                    + "`, which is " + right,
                            Casts.hint(
                                    call.source(odd),
                                    call.type(odd),
                                    call.type(1 - odd).isNumber() ? DOUBLE : call.type(1 - odd)));
        }
    }

    private int mirrored() {
        return (holds & EQUAL) | ((holds & LESS) << 2) | ((holds & GREATER) >> 2);
    }

    private static int outcome(int order) {
        return 1 << (Integer.signum(order) + 1);
    }

    private static int outcome(double a, double b) {
        return (a < b ? LESS : 0) | (a == b ? EQUAL : 0) | (a > b ? GREATER : 0);
    }

    private static long truth(int outcome, int holds) {
        return -(long) (outcome & holds) >>> 63;
    }

    private Values longs(Frame frame, Values[] sides) {
        Values left = sides[0];
        Values right = sides[1];
        long[] out = new long[frame.size()];
        for (int row = 0; row < out.length; row++) {
            if (left.hasLong(row) && right.hasLong(row)) {
                out[row] = truth(outcome(Long.compare(left.longAt(row), right.longAt(row))), holds);
            }
        }
        return frame.longs(out);
    }

    private Values doubles(Frame frame, Values[] sides) {
        Values left = sides[0];
        Values right = sides[1];
        long[] out = new long[frame.size()];
        for (int row = 0; row < out.length; row++) {
            out[row] = truth(outcome(left.doubleAt(row), right.doubleAt(row)), holds);
        }
        return frame.longs(out);
    }

    /** Rounding to a double keeps the order, so only a tie needs a second look. */
    private static Values mixed(Frame frame, Values wholes, Values doubles, int holds) {
        long[] out = new long[frame.size()];
        for (int row = 0; row < out.length; row++) {
            if (wholes.hasLong(row)) {
                long a = wholes.longAt(row);
                double b = doubles.doubleAt(row);
                int outcome = outcome((double) a, b);
                if (outcome == EQUAL) {
                    outcome = b == 0x1p63 ? LESS : outcome(Long.compare(a, (long) b));
                }
                out[row] = truth(outcome, holds);
            }
        }
        return frame.longs(out);
    }

    /** The order of UTF-8 bytes is that of code points. */
    private Values texts(Frame frame, Values[] sides) {
        Values left = sides[0];
        Values right = sides[1];
        long[] out = new long[frame.size()];
        for (int row = 0; row < out.length; row++) {
            if (left.length(row) >= 0 && right.length(row) >= 0) {
                int a = left.start(row);
                int b = right.start(row);
                int order = Arrays.compareUnsigned(
                        left.bytes(), a, a + left.length(row), right.bytes(), b, b + right.length(row));
                out[row] = truth(outcome(order), holds);
            }
        }
        return frame.longs(out);
    }

    /** Values without an order. At run time, values of different types are unequal. */
    private Values objects(Frame frame, Values[] sides) {
        long[] out = new long[frame.size()];
        for (int row = 0; row < out.length; row++) {
            if (frame.wants(row) && !sides[0].isNull(row) && !sides[1].isNull(row)) {
                boolean same = sides[0].column().getClass() == sides[1].column().getClass()
                        && Objects.deepEquals(sides[0].get(row), sides[1].get(row));
                out[row] = truth(same ? EQUAL : LESS, holds);
            }
        }
        return frame.longs(out);
    }
}
