package io.tracklight.format;

import io.tracklight.data.FieldType;
import io.tracklight.node.Internal;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/** The narrowest type that keeps all of a column's values exactly. */
@Internal
public final class TypeGuess {
    private static final Pattern WHOLE = Pattern.compile("-?(0|[1-9]\\d{0,17})");
    /** A leading zero or a plus marks a code or a phone number, and so do more digits than a double keeps. */
    private static final Pattern DECIMAL =
            Pattern.compile("-?((0|[1-9]\\d{0,14})(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d{1,2})?");

    private TypeGuess() {}

    /** Empty values say nothing; a column that has no others is text. */
    public static FieldType of(Collection<String> values, boolean decimalComma) {
        List<String> given = values.stream().filter(value -> !value.isEmpty()).toList();
        if (given.isEmpty()) {
            return FieldType.TEXT;
        } else if (given.stream().allMatch(WHOLE.asMatchPredicate())) {
            return FieldType.INT64;
        } else if (given.stream().map(value -> withPoint(value, decimalComma)).allMatch(DECIMAL.asMatchPredicate())) {
            return FieldType.DOUBLE;
        }
        return given.stream().allMatch(value -> value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false"))
                ? FieldType.BOOLEAN
                : FieldType.TEXT;
    }

    public static String withPoint(String number, boolean decimalComma) {
        return decimalComma ? number.replace(',', '.') : number;
    }
}
