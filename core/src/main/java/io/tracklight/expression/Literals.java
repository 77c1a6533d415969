package io.tracklight.expression;

import static io.tracklight.data.FieldType.BOOLEAN;
import static io.tracklight.data.FieldType.DATETIME;
import static io.tracklight.data.FieldType.DOUBLE;
import static io.tracklight.data.FieldType.INT64;
import static io.tracklight.data.FieldType.TEXT;

import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.expression.Syntax.Kind;
import io.tracklight.model.Spelling;
import io.tracklight.node.Unplannable;
import org.jspecify.annotations.Nullable;

/** Gives literals their types. One that is compared with a value takes that value's type where it can. */
final class Literals {
    private final Schema schema;
    private final Reporter reporter;

    Literals(Schema schema, Reporter reporter) {
        this.schema = schema;
        this.reporter = reporter;
    }

    Term alone(Syntax literal) {
        if (literal.kind() == Kind.QUOTED) {
            return Term.constant(TEXT, literal.text());
        }
        if (literal.kind() == Kind.NUMBER) {
            return number(literal);
        }
        if (isBoolean(literal)) {
            return Term.constant(BOOLEAN, literal.isWord("true"));
        }
        if (literal.isWord("null")) {
            return Term.NULL;
        }
        throw reporter.refuse(literal, "unknown name `" + reporter.source(literal) + "`", wordHint(literal));
    }

    /**
     * A literal that is compared with a value of that type.
     *
     * @param equality whether only equality is asked: then digits beside text are a word, as in {@code [id] IN 1,3}
     */
    Term beside(Syntax literal, Syntax other, FieldType type, boolean equality) {
        boolean bare = literal.kind() == Kind.WORD && !isBoolean(literal);
        if (type == TEXT ? equality || literal.kind() != Kind.NUMBER : bare && type == FieldType.ANY) {
            if (bare && schema.visibleNames().contains(literal.text())) {
                reporter.warn(
                        literal,
                        "`" + literal.text() + "` is taken as a word, not as the field of that name",
                        "write `[" + literal.text() + "]` for the field, or '" + literal.text() + "' for the word");
            }
            return Term.constant(TEXT, literal.text());
        }
        if (type == DATETIME || (type == BOOLEAN && !isBoolean(literal))) {
            return read(literal, other, type);
        }
        if (!type.isNumber()) {
            return alone(literal);
        }
        Term number = literal.kind() == Kind.NUMBER ? number(literal) : read(literal, other, INT64, DOUBLE);
        // The same comparison, without a conversion for each row.
        return !type.isInteger() && number.constantValue() instanceof Long whole && whole == (int) (long) whole
                ? Term.constant(DOUBLE, whole)
                : number;
    }

    private Term read(Syntax literal, Syntax other, FieldType... types) {
        for (FieldType type : types) {
            Object value = Casts.read(literal.text(), type, schema);
            if (value != null) {
                return Term.constant(type, value);
            }
        }
        throw unreadable(literal, other, types[types.length - 1]);
    }

    private Unplannable unreadable(Syntax literal, Syntax other, FieldType type) {
        String hint = literal.kind() == Kind.WORD && nearestField(literal) != null
                ? wordHint(literal)
                : switch (type) {
                    case DATETIME -> "write a time in quotes, such as '2024-05-01T08:30:00Z'";
                    case BOOLEAN -> "write `true` or `false`";
                    default -> "to compare text, write `toText(" + reporter.source(other) + ")`";
                };
        return reporter.refuse(
                literal,
                "`" + reporter.source(other) + "` is " + Casts.describe(type) + ", but `" + reporter.source(literal)
                        + "` is not",
                hint);
    }

    private Term number(Syntax literal) {
        String text = literal.text();
        boolean whole = text.chars().noneMatch(c -> c == '.' || c == 'e' || c == 'E');
        Object value = Casts.read(text, whole ? INT64 : DOUBLE, schema);
        if (value == null) {
            throw reporter.refuse(
                    literal,
                    "`" + reporter.source(literal) + "` is too large for " + (whole ? "an INT64" : "a DOUBLE"),
                    whole ? "add `.0` for the nearest DOUBLE, or quotes for text" : "the largest is about 1.8e308");
        }
        return Term.constant(whole ? INT64 : DOUBLE, value);
    }

    private static boolean isBoolean(Syntax literal) {
        return literal.isWord("true") || literal.isWord("false");
    }

    private @Nullable String nearestField(Syntax word) {
        return Spelling.nearest(word.text(), schema.visibleNames()).orElse(null);
    }

    private String wordHint(Syntax word) {
        String field = nearestField(word);
        return field != null
                ? "a field is written in square brackets: `[" + field + "]`"
                : "text takes quotes, as in '" + reporter.source(word) + "', and a field takes square brackets";
    }
}
