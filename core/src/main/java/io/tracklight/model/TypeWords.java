package io.tracklight.model;

import io.tracklight.node.Internal;
import java.util.stream.Collectors;

/** Says what a value must be, in the same words for diagnostics and for the reference. */
@Internal
public final class TypeWords {
    private TypeWords() {}

    /** Such as {@code a whole number from 0 to 65535}. */
    public static String of(ValueType<?> type) {
        if (type instanceof ValueType.Whole whole) {
            if (whole.max() != Integer.MAX_VALUE) {
                return "a whole number from " + whole.min() + " to " + whole.max();
            }
            return whole.min() == Integer.MIN_VALUE ? "a whole number" : "a whole number from " + whole.min();
        } else if (type instanceof ValueType.Choice<?> choice) {
            return choice.words().keySet().stream().collect(Collectors.joining("`, `", "one of `", "`"));
        } else if (type instanceof ValueType.ListOf<?> list) {
            return "a list, each item " + of(list.items());
        } else if (type instanceof ValueType.MapOf<?> map) {
            return "an object, each value " + of(map.values());
        } else if (type instanceof ValueType.Scalar<?> scalar) {
            return switch (scalar.kind()) {
                case VERBATIM, TEXT -> "text";
                case BOOLEAN -> "`true` or `false`";
                case NUMBER -> "a number";
                case DURATION -> "a duration such as `90s`";
                case SIZE -> "a size such as `64MB`";
                case PATH -> "a path";
                case NAME -> "a name";
                case EXPRESSION -> "an expression";
                case CHARSET -> "a charset such as `UTF-8` or `GBK`";
                case ZONE -> "a time zone such as `Asia/Shanghai` or `+08:00`";
                case JSON -> "any JSON";
                case FORMAT -> "a formatter";
            };
        }
        return "an object";
    }
}
