package io.tracklight.expression;

import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.FieldType;
import org.jspecify.annotations.Nullable;

/** Computes an operator or function for all rows of a frame. */
@FunctionalInterface
interface Kernel {
    Values apply(Frame frame, Values[] arguments);

    /** An operation on the values of one row, boxed as a column gives them and none of them null. */
    @FunctionalInterface
    interface OnRow {
        @Nullable
        Object apply(Object[] arguments);
    }

    /** Thrown by an {@link OnRow} to fail its row. */
    final class RowFailure extends RuntimeException {
        private final String reason;
        private final String detail;

        RowFailure(String reason, Object detail) {
            super(reason, null, false, false);
            this.reason = reason;
            this.detail = detail.toString();
        }
    }

    /** For work that costs more than boxing does. A null argument gives null. */
    static Kernel rowByRow(FieldType result, OnRow operation) {
        return (frame, arguments) -> {
            ColumnBuilder out = ColumnBuilder.of(result, frame.size());
            Object[] boxed = new Object[arguments.length];
            for (int row = 0; row < frame.size(); row++) {
                try {
                    out.setValue(row, frame.wants(row) && box(arguments, row, boxed) ? operation.apply(boxed) : null);
                } catch (RowFailure failure) {
                    frame.fail(row, failure.reason, failure.detail);
                    out.setNull(row);
                }
            }
            return Values.of(out.build(frame.size()));
        };
    }

    private static boolean box(Values[] arguments, int row, Object[] boxed) {
        for (int i = 0; i < boxed.length; i++) {
            Object value = arguments[i].get(row);
            if (value == null) {
                return false;
            }
            boxed[i] = value;
        }
        return true;
    }
}
