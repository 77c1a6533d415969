package io.tracklight.expression;

import static io.tracklight.data.FieldType.ANY;
import static io.tracklight.data.FieldType.DOUBLE;
import static io.tracklight.data.FieldType.INT64;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Holds the evaluator to a plain one that takes a row at a time, and compares numbers as BigDecimals. */
class ReferenceTest {
    private static final int ROWS = 40;
    private static final List<Long> WHOLES =
            List.of(0L, 1L, -1L, 2L, 7L, (1L << 53) + 1, Long.MAX_VALUE, Long.MIN_VALUE);
    private static final List<Double> DOUBLES = List.of(0.0, -0.0, 0.5, -1.0, 7.0, 0x1p53, 0x1p63, -0x1p63, 1e300);

    /** An expression, and its value for a row; that throws ArithmeticException where the row fails. */
    private record Sample(String text, Function<Integer, @Nullable Object> value) {
        @Nullable
        Object at(int row) {
            return value.apply(row);
        }

        boolean holds(int row) {
            return Boolean.TRUE.equals(at(row));
        }
    }

    private final SplittableRandom random = new SplittableRandom(1);
    private final @Nullable Object[] wholes = column(WHOLES);
    private final @Nullable Object[] doubles = column(DOUBLES);
    private final @Nullable Object[] mixed = column(List.of(0L, 7L, Long.MAX_VALUE, 0.5, 7.0, 0x1p63));

    @Test
    void randomExpressionsAgreeWithTheReference() {
        Table table =
                Table.EMPTY.with("w", INT64, wholes).with("d", DOUBLE, doubles).with("a", ANY, mixed);
        for (int i = 0; i < 3000; i++) {
            Sample sample = i % 2 == 0 ? condition(3) : number(3);
            List<@Nullable Object> actual = table.values(sample.text());
            for (int row = 0; row < ROWS; row++) {
                Object expected;
                try {
                    expected = sample.at(row);
                } catch (ArithmeticException e) {
                    expected = Table.Failed.class;
                }
                Object found = actual.get(row) instanceof Table.Failed ? Table.Failed.class : actual.get(row);
                assertThat(found).as("%s, row %d", sample.text(), row).isEqualTo(expected);
            }
        }
    }

    private Sample number(int depth) {
        int form = random.nextInt(depth == 0 ? 4 : 10);
        return switch (form) {
            case 0 -> new Sample("[w]", row -> wholes[row]);
            case 1 -> new Sample("[d]", row -> doubles[row]);
            case 2 -> new Sample("[a]", row -> mixed[row]);
            case 3 -> literal();
            case 4 -> choice(condition(depth - 1), number(depth - 1), number(depth - 1));
            default -> arithmetic("+-*/%".charAt(form - 5), number(depth - 1), number(depth - 1));
        };
    }

    private Sample literal() {
        Object value = random.nextBoolean() ? (Object) pick(WHOLES) : (Object) pick(DOUBLES);
        return new Sample(value.toString(), row -> value);
    }

    private static Sample choice(Sample condition, Sample yes, Sample no) {
        return new Sample(
                "if(" + condition.text() + ", toDouble(" + yes.text() + "), toDouble(" + no.text() + "))",
                row -> (condition.holds(row) ? yes : no).at(row) instanceof Number n ? (Object) n.doubleValue() : null);
    }

    private static Sample arithmetic(char operator, Sample left, Sample right) {
        return new Sample("(" + left.text() + " " + operator + " " + right.text() + ")", row -> {
            Number a = (Number) left.at(row);
            Number b = (Number) right.at(row);
            if (a == null || b == null || ("/%".indexOf(operator) >= 0 && b.doubleValue() == 0)) {
                return null;
            }
            if (a instanceof Long && b instanceof Long && operator != '/') {
                BigDecimal x = exact(a);
                BigDecimal y = exact(b);
                return (switch (operator) {
                            case '+' -> x.add(y);
                            case '-' -> x.subtract(y);
                            case '*' -> x.multiply(y);
                            default -> x.remainder(y);
                        })
                        .longValueExact();
            }
            double result =
                    switch (operator) {
                        case '+' -> a.doubleValue() + b.doubleValue();
                        case '-' -> a.doubleValue() - b.doubleValue();
                        case '*' -> a.doubleValue() * b.doubleValue();
                        case '/' -> a.doubleValue() / b.doubleValue();
                        default -> a.doubleValue() % b.doubleValue();
                    };
            if (Double.isInfinite(result)) {
                throw new ArithmeticException();
            }
            return result;
        });
    }

    private Sample condition(int depth) {
        int form = random.nextInt(depth == 0 ? 4 : 7);
        if (form >= 4) {
            Sample a = condition(depth - 1);
            Sample b = condition(depth - 1);
            return switch (form) {
                case 4 -> new Sample("(" + a.text() + " && " + b.text() + ")", row -> a.holds(row) && b.holds(row));
                case 5 -> new Sample("(" + a.text() + " || " + b.text() + ")", row -> a.holds(row) || b.holds(row));
                default -> new Sample("(!" + a.text() + ")", row -> !a.holds(row));
            };
        }
        Sample subject = number(Math.max(0, depth - 1));
        if (form == 0) {
            return new Sample("(" + subject.text() + " ISNULL)", row -> subject.at(row) == null);
        }
        if (form == 1) {
            Sample one = literal();
            Sample two = literal();
            return new Sample(
                    "(" + subject.text() + " IN " + one.text() + "," + two.text() + ")",
                    row -> compare("=", subject.at(row), one.at(row)) || compare("=", subject.at(row), two.at(row)));
        }
        Sample other = number(0);
        String operator = pick(List.of("=", "<>", "<", "<=", ">", ">="));
        return new Sample(
                "(" + subject.text() + operator + other.text() + ")",
                row -> compare(operator, subject.at(row), other.at(row)));
    }

    private static boolean compare(String operator, @Nullable Object a, @Nullable Object b) {
        return a != null
                && b != null
                && operator.indexOf("<=>".charAt(1 + exact(a).subtract(exact(b)).signum())) >= 0;
    }

    private static BigDecimal exact(Object number) {
        return number instanceof Long whole ? BigDecimal.valueOf(whole) : new BigDecimal((Double) number);
    }

    private @Nullable Object[] column(List<?> choices) {
        @Nullable Object[] values = new Object[ROWS];
        for (int row = 0; row < ROWS; row++) {
            values[row] = random.nextInt(8) == 0 ? null : pick(choices);
        }
        return values;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
