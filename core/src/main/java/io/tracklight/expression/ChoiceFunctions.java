package io.tracklight.expression;

import static io.tracklight.data.FieldType.ANY;
import static io.tracklight.data.FieldType.DOUBLE;
import static io.tracklight.data.FieldType.INT64;

import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.FieldType;
import io.tracklight.data.LongColumn;
import io.tracklight.data.TextColumn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that pick one of their arguments, and compute each only for the rows that get to it. */
final class ChoiceFunctions {
    /** Without a condition, it is taken by the rows for which its value is not null. */
    private record Branch(@Nullable Term condition, Term value) {}

    private ChoiceFunctions() {}

    static List<Builtin> all() {
        return List.of(
                Builtin.of(
                        "if(condition, value, ..., otherwise?)",
                        "The value after the first condition that holds; else `otherwise`, or null.",
                        call -> choose(call, 2)),
                Builtin.of("coalesce(value, ...)", "The first value that is not null.", call -> choose(call, 1)));
    }

    private static Term choose(Call call, int stride) {
        List<Integer> values = new ArrayList<>();
        for (int first = 0; first < call.count(); first += stride) {
            values.add(Math.min(first + stride, call.count()) - 1);
        }
        FieldType type = commonType(call, values);
        List<Branch> branches = new ArrayList<>();
        for (int index : values) {
            Term condition = index % stride == 1 ? Logic.condition(call, index - 1) : null;
            branches.add(new Branch(condition, Casts.convert(call.only(index), type)));
        }
        return new Term(type, frame -> evaluate(frame, type, branches));
    }

    private static FieldType commonType(Call call, List<Integer> values) {
        FieldType common = null;
        for (int index : values) {
            FieldType type = call.type(index);
            if (call.argument(index).isNull() && type == ANY) {
                continue;
            }
            if (common == null || common == type) {
                common = type;
            } else if (common == ANY || type == ANY) {
                common = ANY;
            } else if (common.isNumber() && type.isNumber()) {
                common = common.isInteger() && type.isInteger() ? INT64 : DOUBLE;
            } else {
                throw call.refuse(
                        index,
                        "`" + call.source(index) + "` is " + type + ", but the choice before it is " + common,
                        Casts.hint(call.source(index), type, common));
            }
        }
        return common == null ? ANY : common;
    }

    private static Values evaluate(Frame frame, FieldType type, List<Branch> branches) {
        ColumnBuilder out = ColumnBuilder.of(type, frame.size());
        for (int row = 0; row < frame.size(); row++) {
            out.setNull(row);
        }
        boolean[] open = frame.wantedRows();
        for (Branch branch : branches) {
            boolean[] taken = open.clone();
            Term condition = branch.condition();
            if (condition != null) {
                Values holds = condition.evaluate(frame.only(open));
                for (int row = 0; row < taken.length; row++) {
                    taken[row] &= holds.isTrue(row);
                }
            }
            Values values = branch.value().evaluate(frame.only(taken));
            for (int row = 0; row < taken.length; row++) {
                if (taken[row] && !values.isNull(row)) {
                    copy(values, row, out);
                    open[row] = false;
                } else if (taken[row] && condition != null) {
                    open[row] = false;
                }
            }
        }
        return Values.of(out.build(frame.size()));
    }

    private static void copy(Values from, int row, ColumnBuilder to) {
        if (to instanceof LongColumn.Builder longs) {
            longs.set(row, from.longAt(row));
        } else if (to instanceof DoubleColumn.Builder doubles) {
            doubles.set(row, from.doubleAt(row));
        } else if (to instanceof TextColumn.Builder texts) {
            texts.set(row, from.bytes(), from.start(row), from.length(row));
        } else {
            to.setValue(row, from.get(row));
        }
    }
}
