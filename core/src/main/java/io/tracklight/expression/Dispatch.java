package io.tracklight.expression;

import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.FieldType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/**
 * Types {@code ANY} arguments at run time: sorts the rows by the overload that their values call for, and runs each
 * overload on its rows. So a value behaves as it would in a field of its type.
 */
final class Dispatch implements Kernel {
    private static final int NONE = -1;

    private final String name;
    private final List<Overload> overloads;
    private final FieldType[] declared;
    private final FieldType result;

    Dispatch(String name, List<Overload> overloads, List<Term> arguments) {
        this.name = name;
        this.overloads = overloads;
        this.declared = arguments.stream().map(Term::type).toArray(FieldType[]::new);
        FieldType first = overloads.get(0).result();
        this.result = overloads.stream().allMatch(overload -> overload.result() == first) ? first : FieldType.ANY;
    }

    static FieldType typeOf(Object value) {
        if (value instanceof String) {
            return FieldType.TEXT;
        } else if (value instanceof Double) {
            return FieldType.DOUBLE;
        } else if (value instanceof Long) {
            return FieldType.INT64;
        } else if (value instanceof Boolean) {
            return FieldType.BOOLEAN;
        } else if (value instanceof Geometry) {
            return FieldType.GEOMETRY;
        } else if (value instanceof Map) {
            return FieldType.STRUCT;
        }
        return value instanceof List ? FieldType.ARRAY : FieldType.LONGBINARY;
    }

    /** A value as an {@code ANY} column holds it. */
    static @Nullable Object boxed(FieldType type, Values values, int row) {
        return type == FieldType.BOOLEAN && !values.isNull(row) ? (Object) values.isTrue(row) : values.get(row);
    }

    FieldType result() {
        return result;
    }

    @Override
    public Values apply(Frame frame, Values[] arguments) {
        ColumnBuilder out = ColumnBuilder.of(result, frame.size());
        boolean[][] rowsOf = new boolean[overloads.size()][];
        FieldType[] types = declared.clone();
        for (int row = 0; row < frame.size(); row++) {
            out.setNull(row);
            int chosen = frame.wants(row) ? choose(frame, arguments, row, types) : NONE;
            if (chosen != NONE) {
                if (rowsOf[chosen] == null) {
                    rowsOf[chosen] = new boolean[frame.size()];
                }
                rowsOf[chosen][row] = true;
            }
        }
        for (int i = 0; i < rowsOf.length; i++) {
            if (rowsOf[i] != null) {
                run(overloads.get(i), frame.only(rowsOf[i]), arguments, out);
            }
        }
        return Values.of(out.build(frame.size()));
    }

    private int choose(Frame frame, Values[] arguments, int row, FieldType[] types) {
        for (int i = 0; i < types.length; i++) {
            if (arguments[i].isNull(row)) {
                return NONE;
            }
            Object value = declared[i] == FieldType.ANY ? arguments[i].get(row) : null;
            types[i] = value == null ? declared[i] : typeOf(value);
        }
        for (int candidate = 0; candidate < overloads.size(); candidate++) {
            int accepted = 0;
            while (accepted < types.length && overloads.get(candidate).accepts(accepted, types[accepted])) {
                accepted++;
            }
            if (accepted == types.length) {
                return candidate;
            }
        }
        String found = Arrays.stream(types).map(FieldType::name).collect(Collectors.joining(" and "));
        frame.fail(row, "a value has the wrong type", name + " cannot take " + found);
        return NONE;
    }

    private void run(Overload overload, Frame frame, Values[] arguments, ColumnBuilder out) {
        Values[] typed = arguments.clone();
        for (int i = 0; i < typed.length; i++) {
            if (overload.defers(i, declared[i])) {
                ColumnBuilder column = ColumnBuilder.of(overload.parameters().get(i), frame.size());
                for (int row = 0; row < frame.size(); row++) {
                    column.setValue(row, frame.wants(row) ? arguments[i].get(row) : null);
                }
                typed[i] = Values.of(column.build(frame.size()));
            }
        }
        Values computed = overload.apply(frame, typed);
        for (int row = 0; row < frame.size(); row++) {
            if (frame.wants(row)) {
                out.setValue(row, boxed(overload.result(), computed, row));
            }
        }
    }
}
