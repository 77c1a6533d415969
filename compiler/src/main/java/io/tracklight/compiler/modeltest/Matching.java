package io.tracklight.compiler.modeltest;

import io.tracklight.model.Json;
import io.tracklight.model.Spelling;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** When a record counts as the expected one. */
record Matching(boolean anyOrder, double tolerance) {
    /** The last digits of a computed number may differ between processors. */
    private static final double RELATIVE_ERROR = 1e-12;

    boolean matches(Json.Members expected, Json.Members actual) {
        return expected.members().stream().allMatch(field -> isIn(actual, field));
    }

    /** In words, how the record differs in each field that the expected one names. */
    List<String> differences(Json.Members expected, Json.Members actual) {
        return expected.members().stream()
                .filter(field -> !isIn(actual, field))
                .map(field -> difference(field, actual))
                .toList();
    }

    private static String difference(Json.Member field, Json.Members actual) {
        String name = field.key().value();
        List<String> names =
                actual.members().stream().map(member -> member.key().value()).toList();
        return valueOf(actual, name)
                .map(value -> "`" + name + "` is " + JsonLine.of(value) + ", expected " + JsonLine.of(field.value()))
                .orElseGet(() -> "there is no field `" + name + "`; " + Spelling.hint(name, names, "fields"));
    }

    private boolean isIn(Json.Members actual, Json.Member field) {
        return valueOf(actual, field.key().value())
                .filter(value -> same(field.value(), value))
                .isPresent();
    }

    private static Optional<Json> valueOf(Json.Members record, String name) {
        for (Json.Member member : record.members()) {
            if (member.key().value().equals(name)) {
                return Optional.of(member.value());
            }
        }
        return Optional.empty();
    }

    private boolean same(Json expected, Json actual) {
        if (expected instanceof Json.Members a && actual instanceof Json.Members b) {
            return a.members().size() == b.members().size() && matches(a, b);
        } else if (expected instanceof Json.Items a && actual instanceof Json.Items b) {
            return a.items().size() == b.items().size()
                    && IntStream.range(0, a.items().size())
                            .allMatch(i -> same(a.items().get(i), b.items().get(i)));
        } else if (expected instanceof Json.Literal a && actual instanceof Json.Literal b && a.kind() == b.kind()) {
            String wanted = a.text().value();
            String found = b.text().value();
            return wanted.equals(found) || (a.kind() == Json.Literal.Kind.NUMBER && isClose(wanted, found));
        }
        return false;
    }

    private boolean isClose(String expected, String actual) {
        if (isWhole(expected) && isWhole(actual)) {
            return new BigInteger(expected)
                            .subtract(new BigInteger(actual))
                            .abs()
                            .doubleValue()
                    <= tolerance;
        }
        double found = Double.parseDouble(actual);
        return Math.abs(Double.parseDouble(expected) - found) <= tolerance + RELATIVE_ERROR * Math.abs(found);
    }

    private static boolean isWhole(String number) {
        return number.chars().allMatch(c -> c == '-' || Character.isDigit(c));
    }
}
