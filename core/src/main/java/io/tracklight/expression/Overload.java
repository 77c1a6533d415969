package io.tracklight.expression;

import io.tracklight.data.FieldType;
import java.util.List;

/**
 * An operator or function for one list of argument types.
 *
 * @param parameters {@code INT64} takes any whole number, {@code DOUBLE} any number, and {@code ANY} everything
 */
record Overload(List<FieldType> parameters, FieldType result, Kernel kernel) {
    static Overload of(FieldType result, Kernel kernel, FieldType... parameters) {
        return new Overload(List.of(parameters), result, kernel);
    }

    static Overload rowByRow(FieldType result, Kernel.OnRow operation, FieldType... parameters) {
        return of(result, Kernel.rowByRow(result, operation), parameters);
    }

    /** For a parameter that is its own result. */
    static Overload unchanged(FieldType type) {
        return of(type, (frame, arguments) -> arguments[0], type);
    }

    boolean accepts(int index, FieldType type) {
        return switch (parameters.get(index)) {
            case ANY -> true;
            case INT64 -> type.isInteger();
            case DOUBLE -> type.isNumber();
            default -> type == parameters.get(index);
        };
    }

    /** Whether an argument of that type has to be looked at row by row. */
    boolean defers(int index, FieldType type) {
        return type == FieldType.ANY && parameters.get(index) != FieldType.ANY;
    }

    Values apply(Frame frame, Values[] arguments) {
        Values[] widened = arguments.clone();
        for (int i = 0; i < widened.length; i++) {
            if (parameters.get(i) == FieldType.DOUBLE) {
                widened[i] = widened[i].asDoubles();
            }
        }
        return kernel.apply(frame, widened);
    }
}
