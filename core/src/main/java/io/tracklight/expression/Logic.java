package io.tracklight.expression;

import static io.tracklight.data.FieldType.BOOLEAN;

import io.tracklight.data.FieldType;
import java.util.ArrayList;
import java.util.List;

/** Conditions. Wherever one is needed, null counts as false. */
final class Logic {
    private Logic() {}

    /** One argument, which has to be true or false. */
    static Term condition(Call call, int index) {
        return call.type(index) == FieldType.ANY
                ? Casts.convert(call.only(index), BOOLEAN)
                : call.only(index).resolve(Overload.unchanged(BOOLEAN));
    }

    static Term nullAsFalse(Term condition) {
        return is(true, condition);
    }

    static Term not(Call call) {
        return is(false, condition(call, 0));
    }

    private static Term is(boolean truth, Term condition) {
        return new Term(BOOLEAN, frame -> {
            Values values = condition.evaluate(frame);
            long[] out = new long[frame.size()];
            for (int row = 0; row < out.length; row++) {
                out[row] = values.isTrue(row) == truth ? 1 : 0;
            }
            return frame.longs(out);
        });
    }

    static Term isNull(Call call) {
        return call.apply(BOOLEAN, (frame, arguments) -> {
            long[] out = new long[frame.size()];
            for (int row = 0; row < out.length; row++) {
                out[row] = arguments[0].isNull(row) ? 1 : 0;
            }
            return frame.longs(out);
        });
    }

    /**
     * {@code &&} and {@code ||}. Each condition is asked only about the rows that those before it left open.
     *
     * @param decisive the value of a condition that settles a row: true for {@code ||}
     */
    static Term chain(Call call, boolean decisive) {
        List<Term> conditions = new ArrayList<>();
        for (int i = 0; i < call.count(); i++) {
            conditions.add(condition(call, i));
        }
        return new Term(BOOLEAN, frame -> {
            boolean[] open = frame.wantedRows();
            Frame rest = frame.only(open);
            for (Term condition : conditions) {
                if (!narrow(open, condition.evaluate(rest), decisive)) {
                    break;
                }
            }
            long[] out = new long[open.length];
            for (int row = 0; row < out.length; row++) {
                out[row] = open[row] != decisive ? 1 : 0;
            }
            return frame.longs(out);
        });
    }

    /** Closes the rows that are settled, and tells whether any is left. */
    private static boolean narrow(boolean[] open, Values condition, boolean decisive) {
        boolean any = false;
        for (int row = 0; row < open.length; row++) {
            open[row] &= condition.isTrue(row) != decisive;
            any |= open[row];
        }
        return any;
    }
}
