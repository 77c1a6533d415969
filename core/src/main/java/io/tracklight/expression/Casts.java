package io.tracklight.expression;

import static io.tracklight.data.FieldType.ANY;
import static io.tracklight.data.FieldType.ARRAY;
import static io.tracklight.data.FieldType.BOOLEAN;
import static io.tracklight.data.FieldType.DATETIME;
import static io.tracklight.data.FieldType.DOUBLE;
import static io.tracklight.data.FieldType.GEOMETRY;
import static io.tracklight.data.FieldType.INT64;
import static io.tracklight.data.FieldType.LONGBINARY;
import static io.tracklight.data.FieldType.STRUCT;
import static io.tracklight.data.FieldType.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Bytes;
import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.FieldType;
import io.tracklight.data.LongColumn;
import io.tracklight.data.Schema;
import io.tracklight.data.TextColumn;
import io.tracklight.text.Numbers;
import io.tracklight.text.Times;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/** Conversions between types: those that a function asks for, and those that putting a value in a field implies. */
final class Casts {
    /** Writes one row, which is not null. */
    @FunctionalInterface
    private interface Printer {
        void print(Values values, int row, Bytes out);
    }

    /** Sets one row from its text, or returns false. */
    @FunctionalInterface
    private interface Reader {
        boolean read(byte[] bytes, int from, int length, ColumnBuilder out, int row);
    }

    private Casts() {}

    /** Fits a value to a field. Only {@code ANY} values and fixed text are parsed without being asked. */
    static Term store(Call value, FieldType wanted) {
        FieldType type = value.type(0);
        boolean fixedText = type == TEXT
                && value.argument(0).constant() != null
                && !value.argument(0).isNull();
        boolean implied = type == wanted
                || type == ANY
                || wanted == ANY
                || (wanted == TEXT && !Paths.hasParts(type))
                || (type.isNumber() && wanted.isNumber())
                || (fixedText && read(value.fixedText(0, "value"), wanted, value.schema()) != null);
        if (!implied) {
            throw value.refuse(
                    0,
                    "expected " + (wanted == BOOLEAN ? "a condition" : wanted) + ", but `" + value.source(0) + "` is "
                            + type,
                    hint(value.source(0), type, wanted));
        }
        if (wanted.isInteger()
                && type.isNumber()
                && !type.isInteger()
                && value.argument(0).constant() == null) {
            value.reporter()
                    .warn(
                            value.syntax(),
                            "this is " + type + ", and a value with a fraction does not fit " + wanted,
                            "such records are rejected: use `round`, `floor` or `toInt`, or make the field DOUBLE");
        }
        return convert(value, wanted);
    }

    /** Converts the call's one argument without loss, or fails the row. */
    static Term convert(Call value, FieldType wanted) {
        if (value.type(0) == wanted) {
            return value.argument(0);
        }
        if (value.argument(0).isNull()) {
            return Term.constant(wanted, null);
        }
        return switch (wanted) {
            case TEXT -> text(value);
            case BYTE, INT16, INT32 -> narrowed(value.with(0, convert(value, INT64)), wanted);
            case INT64 -> whole(value, number -> number);
            case SINGLE -> single(value.with(0, convert(value, DOUBLE)));
            case DOUBLE ->
                value.resolve(
                        Overload.unchanged(DOUBLE),
                        Overload.of(DOUBLE, (frame, a) -> a[0].asDoubles(), BOOLEAN),
                        parsing(DOUBLE, value.schema()));
            case BOOLEAN -> value.resolve(parsingAny(BOOLEAN, value.schema(), Overload.unchanged(BOOLEAN)));
            case DATETIME -> value.resolve(parsingAny(DATETIME, value.schema(), Overload.unchanged(DATETIME)));
            case ANY -> any(value);
            case LONGBINARY, GEOMETRY, ARRAY, STRUCT -> value.resolve(Overload.unchanged(wanted));
        };
    }

    static Term whole(Call value, DoubleUnaryOperator rounding) {
        return value.resolve(
                Overload.unchanged(INT64),
                wholes(rounding),
                Overload.of(INT64, (frame, a) -> a[0], BOOLEAN),
                parsing(INT64, value.schema()));
    }

    /** Reads that argument as a time if it is text or typed at run time, where times have no type of their own. */
    static Call timeAt(Call call, int index) {
        boolean implied = call.type(index) == ANY
                || (call.type(index) == TEXT && call.argument(index).constant() != null);
        return implied ? call.with(index, store(call.only(index), DATETIME)) : call;
    }

    /** The call's one argument as a sender writes it. */
    static Term text(Call value) {
        Schema schema = value.schema();
        return value.resolve(
                Overload.unchanged(TEXT),
                wholePrinter(),
                doublePrinter(),
                printingTimes(() -> Times.of(schema.time())),
                Overload.rowByRow(TEXT, a -> String.valueOf((Long) a[0] != 0), BOOLEAN),
                Overload.rowByRow(TEXT, a -> Base64.getEncoder().encodeToString((byte[]) a[0]), LONGBINARY),
                Overload.rowByRow(TEXT, a -> ((Geometry) a[0]).toText(), GEOMETRY));
    }

    /** What the text means as a value of that type; null if nothing. */
    static @Nullable Object read(String text, FieldType type, Schema schema) {
        Frame frame = Frame.ofConstants();
        FieldType widest = type.isInteger() ? INT64 : type.isNumber() ? DOUBLE : type;
        return widest.storage() == FieldType.Storage.OBJECT
                ? null
                : parsing(widest, schema)
                        .apply(frame, new Values[] {Values.constant(TEXT, text)})
                        .get(0);
    }

    static boolean isWhole(double number) {
        return number == Math.rint(number) && number >= -0x1p63 && number < 0x1p63;
    }

    /** From doubles to whole numbers, by that way of rounding. */
    static Overload wholes(DoubleUnaryOperator rounding) {
        Kernel kernel = (frame, arguments) -> {
            LongColumn.Builder out = new LongColumn.Builder(frame.size());
            for (int row = 0; row < frame.size(); row++) {
                double number = rounding.applyAsDouble(arguments[0].doubleAt(row));
                if (isWhole(number)) {
                    out.set(row, (long) number);
                    continue;
                }
                out.setNull(row);
                if (!Double.isNaN(number) && frame.wants(row)) {
                    String reason = Math.abs(number) < 0x1p63 ? "a value is not a whole number" : doesNotFit(INT64);
                    frame.fail(row, reason, Numbers.toString(number));
                }
            }
            return Values.of(out.build(frame.size()));
        };
        return Overload.of(INT64, kernel, DOUBLE);
    }

    /** A {@link Times} is for one thread, so each batch gets its own. */
    static Overload printingTimes(Supplier<Times> format) {
        return printing(DATETIME, () -> {
            Times times = format.get();
            return (values, row, out) -> times.append(values.longAt(row), out);
        });
    }

    static Overload parsingTimes(Supplier<Times> format) {
        return parsing(DATETIME, () -> {
            Times times = format.get();
            return (bytes, from, length, out, row) -> {
                long micros = times.parse(bytes, from, length);
                ((LongColumn.Builder) out).set(row, micros);
                return micros != Times.NONE;
            };
        });
    }

    static String describe(FieldType type) {
        return switch (type) {
            case BYTE, INT16, INT32, INT64 -> "a whole number";
            case SINGLE, DOUBLE -> "a number";
            case BOOLEAN -> "true or false";
            case DATETIME -> "a time";
            case TEXT -> "text";
            case LONGBINARY -> "bytes";
            case GEOMETRY -> "a geometry";
            case ARRAY -> "an array";
            case STRUCT -> "a struct";
            case ANY -> "a value";
        };
    }

    /** How to get from one type to the other. */
    static String hint(String source, FieldType type, FieldType wanted) {
        if (Paths.hasParts(type)) {
            return "pick one part of it with a path, as in `[stops[0].name]`";
        } else if (wanted == BOOLEAN) {
            return "compare it with something, as in `" + source + (type == TEXT ? " = 'yes'`" : " > 0`");
        } else if (type == DATETIME && wanted.isNumber()) {
            return "work on times with `secondsBetween`, `addSeconds` and `epochSeconds`";
        } else if (wanted.storage() == FieldType.Storage.OBJECT || type.storage() == FieldType.Storage.OBJECT) {
            return "`point(x, y)` makes a geometry, and `x`, `y` and `toText` read one";
        }
        String cast =
                wanted == TEXT ? "toText" : wanted == DATETIME ? "toTime" : wanted.isInteger() ? "toInt" : "toDouble";
        return "convert it with `" + cast + "(" + source + ")`";
    }

    private static String doesNotFit(FieldType type) {
        return "a value does not fit " + type;
    }

    private static Term narrowed(Call whole, FieldType type) {
        return whole.apply(type, (frame, arguments) -> {
            for (int row = 0; row < frame.size(); row++) {
                if (arguments[0].hasLong(row) && !type.holds(arguments[0].longAt(row))) {
                    frame.fail(row, doesNotFit(type), Long.toString(arguments[0].longAt(row)));
                }
            }
            return arguments[0];
        });
    }

    private static Term single(Call number) {
        return number.apply(FieldType.SINGLE, (frame, arguments) -> {
            for (int row = 0; row < frame.size(); row++) {
                if (Float.isInfinite((float) arguments[0].doubleAt(row))) {
                    frame.fail(row, doesNotFit(FieldType.SINGLE), Numbers.toString(arguments[0].doubleAt(row)));
                }
            }
            return arguments[0];
        });
    }

    private static Term any(Call value) {
        FieldType type = value.type(0);
        Call plain = type == DATETIME ? value.with(0, text(value)) : value;
        return plain.apply(ANY, Kernel.rowByRow(ANY, a -> type == BOOLEAN ? (Object) ((Long) a[0] != 0) : a[0]));
    }

    private static Overload wholePrinter() {
        return printing(INT64, () -> (values, row, out) -> Numbers.append(values.longAt(row), out));
    }

    private static Overload doublePrinter() {
        return printing(DOUBLE, () -> (values, row, out) -> Numbers.append(values.doubleAt(row), out));
    }

    private static Overload printing(FieldType type, Supplier<Printer> printers) {
        Kernel kernel = (frame, arguments) -> {
            Printer printer = printers.get();
            Bytes out = new Bytes(16 * frame.size());
            long[] slices = new long[frame.size()];
            for (int row = 0; row < slices.length; row++) {
                slices[row] = TextColumn.NULL;
                if (frame.wants(row) && !arguments[0].isNull(row)) {
                    int start = out.size();
                    printer.print(arguments[0], row, out);
                    slices[row] = TextColumn.slice(start, out.size() - start);
                }
            }
            return Values.of(new TextColumn(out.array(), slices, slices.length));
        };
        return Overload.of(TEXT, kernel, type);
    }

    /** Reads text, and reads a number as a receiver reads its digits. */
    private static List<Overload> parsingAny(FieldType type, Schema schema, Overload same) {
        Overload parser = parsing(type, schema);
        List<Overload> overloads = new ArrayList<>(List.of(same, parser));
        for (Overload printer : List.of(wholePrinter(), doublePrinter())) {
            Kernel kernel = (frame, a) -> parser.apply(frame, new Values[] {printer.apply(frame, a)});
            overloads.add(new Overload(printer.parameters(), type, kernel));
        }
        return overloads;
    }

    private static Overload parsing(FieldType type, Schema schema) {
        return switch (type) {
            case DATETIME -> parsingTimes(() -> Times.of(schema.time()));
            case BOOLEAN -> parsing(type, () -> Casts::readBoolean);
            case DOUBLE -> parsing(type, () -> Casts::readDouble);
            default ->
                parsing(type, () -> {
                    long[] whole = new long[1];
                    return (bytes, from, length, out, row) -> {
                        boolean read = Numbers.parseLong(bytes, from, length, whole, 0);
                        ((LongColumn.Builder) out).set(row, whole[0]);
                        return read;
                    };
                });
        };
    }

    private static boolean readDouble(byte[] bytes, int from, int length, ColumnBuilder out, int row) {
        double number = Numbers.parseDouble(bytes, from, length);
        ((DoubleColumn.Builder) out).set(row, number);
        return !Double.isNaN(number);
    }

    private static boolean readBoolean(byte[] bytes, int from, int length, ColumnBuilder out, int row) {
        String word = new String(bytes, from, length, UTF_8).strip();
        boolean yes = word.equalsIgnoreCase("true") || word.equals("1");
        out.setValue(row, yes);
        return yes || word.equalsIgnoreCase("false") || word.equals("0");
    }

    /** Empty text is null, as an empty cell is. */
    private static Overload parsing(FieldType type, Supplier<Reader> readers) {
        String reason = "a value is not " + describe(type);
        Kernel kernel = (frame, arguments) -> {
            Values text = arguments[0];
            Reader reader = readers.get();
            ColumnBuilder out = ColumnBuilder.of(type, frame.size());
            for (int row = 0; row < frame.size(); row++) {
                if (!frame.wants(row) || text.length(row) <= 0) {
                    out.setNull(row);
                } else if (!reader.read(text.bytes(), text.start(row), text.length(row), out, row)) {
                    frame.fail(row, reason, String.valueOf(text.get(row)));
                    out.setNull(row);
                }
            }
            return Values.of(out.build(frame.size()));
        };
        return Overload.of(type, kernel, TEXT);
    }
}
