package io.tracklight.expression;

import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A checked part of an expression. Immutable, and safe for any thread.
 *
 * @param constant the value of every row, where that is known at compile time
 */
record Term(FieldType type, Code code, @Nullable Values constant) {
    static final Term NULL = constant(FieldType.ANY, null);

    /** Computes the term for the rows of a frame. */
    @FunctionalInterface
    interface Code {
        Values run(Frame frame);
    }

    Term(FieldType type, Code code) {
        this(type, code, null);
    }

    static Term constant(FieldType type, @Nullable Object value) {
        Values values = Values.constant(type, value);
        return new Term(type, frame -> values, values);
    }

    static Term column(Schema schema, int column) {
        return new Term(schema.field(column).type(), frame -> Values.of(frame.column(column)));
    }

    Values evaluate(Frame frame) {
        return code.run(frame);
    }

    /** Null for the constant null too. */
    @Nullable
    Object constantValue() {
        return constant == null ? null : constant.get(0);
    }

    boolean isNull() {
        return constant != null && constant.isNull(0);
    }
}
