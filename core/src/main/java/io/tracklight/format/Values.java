package io.tracklight.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.LongColumn;
import io.tracklight.data.TextColumn;
import io.tracklight.data.TimeRules;
import io.tracklight.node.Intake;
import io.tracklight.node.Internal;
import io.tracklight.text.Numbers;
import io.tracklight.text.Times;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the text of a value as its field's type, into an intake. Fields are numbered as {@link Layout#inputs()}. */
@Internal
public final class Values {
    private static final byte[][] TRUE_AND_FALSE = Arrays.stream("true false 1 0 yes no t f y n 1.0 0.0".split(" ", -1))
            .map(word -> word.getBytes(ISO_8859_1))
            .toArray(byte[][]::new);

    private final Field[] fields;
    private final FieldType[] types;
    private final ColumnBuilder[] columns;
    private final @Nullable Times[] times;
    private final TimeRules timeRules;
    private final long[] whole = new long[1];
    private String objectProblem = "";

    Values(Layout layout) {
        fields = layout.inputs().stream().map(Layout.Input::field).toArray(Field[]::new);
        types = Arrays.stream(fields).map(Field::type).toArray(FieldType[]::new);
        columns = new ColumnBuilder[fields.length];
        times = new Times[fields.length];
        timeRules = layout.schema().time();
    }

    void fill(Intake intake) {
        for (int field = 0; field < columns.length; field++) {
            columns[field] = intake.column(field);
        }
    }

    public int count() {
        return types.length;
    }

    public FieldType type(int field) {
        return types[field];
    }

    public void setNull(int field, int row) {
        columns[field].setNull(row);
    }

    /** Sets a value that is of the field's type already. */
    public void setValue(int field, int row, @Nullable Object value) {
        columns[field].setValue(row, value);
    }

    /**
     * Sets a value from its text, which for any type but text is null when blank.
     *
     * @param mark the decimal mark
     * @return false if it does not fit, for the reason that {@link #problem} then gives
     */
    public boolean set(int field, int row, byte[] bytes, int from, int length, byte mark) {
        FieldType type = types[field];
        ColumnBuilder column = columns[field];
        if (column instanceof DoubleColumn.Builder doubles) {
            double value = Numbers.parseDouble(bytes, from, length, mark);
            doubles.set(row, value);
            return Math.abs(value) <= (type == FieldType.SINGLE ? 3.4028235e38 : Double.MAX_VALUE)
                    || isBlank(bytes, from, length);
        }
        if (column instanceof TextColumn.Builder texts) {
            texts.set(row, bytes, from, length);
            return Words.isUtf8(bytes, from, from + length);
        }
        if (isBlank(bytes, from, length)) {
            column.setNull(row);
            return true;
        }
        if (column instanceof LongColumn.Builder longs) {
            boolean fits = readLong(field, bytes, from, length, mark);
            longs.set(row, whole[0]);
            return fits;
        }
        return setObject(field, row, bytes, from, length);
    }

    public static boolean isBlank(byte[] bytes, int from, int length) {
        return Numbers.trimStart(bytes, from, from + length) == from + length;
    }

    private boolean readLong(int field, byte[] bytes, int from, int length, byte mark) {
        FieldType type = types[field];
        if (type == FieldType.DATETIME) {
            Times parser = times[field];
            if (parser == null) {
                parser = times[field] = Times.of(timeRules);
            }
            whole[0] = parser.parse(bytes, from, length);
            return whole[0] != Times.NONE;
        }
        return type == FieldType.BOOLEAN
                ? readBoolean(bytes, from, from + length)
                : Numbers.parseLong(bytes, from, length, mark, whole, 0) && type.holds(whole[0]);
    }

    private boolean readBoolean(byte[] bytes, int from, int end) {
        int start = Numbers.trimStart(bytes, from, end);
        int length = Numbers.trimEnd(bytes, start, end) - start;
        for (int word = 0; word < TRUE_AND_FALSE.length; word++) {
            byte[] letters = TRUE_AND_FALSE[word];
            boolean same = letters.length == length;
            for (int i = 0; same && i < length; i++) {
                same = Character.toLowerCase((char) bytes[start + i]) == letters[i];
            }
            if (same) {
                whole[0] = 1L - word % 2;
                return true;
            }
        }
        return false;
    }

    private boolean setObject(int field, int row, byte[] bytes, int from, int length) {
        if (!Words.isUtf8(bytes, from, from + length)) {
            return false;
        }
        try {
            columns[field].setValue(row, ObjectValues.parse(types[field], bytes, from, length));
            return true;
        } catch (IllegalArgumentException unfit) {
            objectProblem = ": " + unfit.getMessage();
            return false;
        }
    }

    /** Why {@link #set} has just refused that text. */
    public Problem problem(int field, byte[] bytes, int from, int length) {
        String name = "`" + fields[field].name() + "` ";
        String value = Problem.quote(bytes, from, length);
        FieldType type = types[field];
        if (!Words.isUtf8(bytes, from, from + length)) {
            return new Problem(name + "is not valid text in the reader's `charset`", value);
        }
        if (type.isNumber()) {
            double number = Numbers.parseDouble(bytes, from, length);
            String cause = Double.isNaN(number)
                    ? "is not a number"
                    : number == Math.rint(number) ? "is out of range for " + type : "is not a whole number";
            return new Problem(name + cause, value);
        }
        return switch (type) {
            case BOOLEAN -> new Problem(name + "is not true or false", value);
            case DATETIME -> new Problem(name + timeProblem(bytes, from, length), value);
            default -> new Problem(name + "is not a valid " + type, value + objectProblem);
        };
    }

    private String timeProblem(byte[] bytes, int from, int length) {
        if (timeRules.format() != null) {
            return "is not a time in the `dateTimeFormat` `" + timeRules.format() + "`";
        }
        return Double.isNaN(Numbers.parseDouble(bytes, from, length))
                ? "is not an ISO 8601 time; give its pattern in `dateTimeFormat`"
                : "is no epoch time between 1990 and 2100; give its unit or pattern in `dateTimeFormat`";
    }
}
