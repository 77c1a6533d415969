package io.tracklight.operators.script;

import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Constructable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.NativeArray;
import org.mozilla.javascript.NativeObject;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.Undefined;

/** Turns the values of fields into JavaScript's, and back. */
record ScriptValues(Context rhino, Scriptable globals, Constructable dates) {
    private static final long LARGEST_EXACT = 1L << 53;
    private static final int DEEPEST = 64;

    /** A result that the declared fields cannot hold. */
    static final class Misfit extends RuntimeException {
        Misfit(String message) {
            super(message, null, false, false);
        }
    }

    Scriptable record(List<Field> fields, @Nullable Object[] values) {
        Scriptable record = rhino.newObject(globals);
        for (int i = 0; i < values.length; i++) {
            FieldType type = fields.get(i).type();
            Object value = values[i];
            if (type == FieldType.BOOLEAN && value instanceof Long flag) {
                value = flag != 0;
            } else if (type == FieldType.DATETIME && value instanceof Long micros) {
                Object[] millis = {(double) Math.floorDiv(micros, 1000)};
                value = dates.construct(rhino, globals, millis);
            }
            put(record, fields.get(i).name(), toScript(value));
        }
        return record;
    }

    private @Nullable Object toScript(@Nullable Object value) {
        if (value instanceof Long whole) {
            return whole < -LARGEST_EXACT || whole > LARGEST_EXACT
                    ? BigInteger.valueOf(whole)
                    : (Object) whole.doubleValue();
        } else if (value instanceof byte[] bytes) {
            return rhino.newArray(
                    globals,
                    IntStream.range(0, bytes.length)
                            .mapToObj(i -> bytes[i] & 0xFF)
                            .toArray());
        } else if (value instanceof List<?> items) {
            return rhino.newArray(globals, items.stream().map(this::toScript).toArray());
        } else if (value instanceof Map<?, ?> members) {
            Scriptable object = rhino.newObject(globals);
            members.forEach((name, member) -> put(object, (String) name, toScript(member)));
            return object;
        }
        return value;
    }

    /** Rhino files a name that is a number under that number. */
    private static void put(Scriptable object, String name, @Nullable Object value) {
        ScriptRuntime.StringIdOrIndex id = ScriptRuntime.toStringIdOrIndex(name);
        if (id.getStringId() == null) {
            object.put(id.getIndex(), object, value);
        } else {
            object.put(name, object, value);
        }
    }

    static @Nullable Object member(Scriptable object, String name) {
        ScriptRuntime.StringIdOrIndex id = ScriptRuntime.toStringIdOrIndex(name);
        return id.getStringId() == null ? object.get(id.getIndex(), object) : object.get(name, object);
    }

    /** The value as a column of that field holds it. */
    static @Nullable Object toField(Field field, @Nullable Object result) {
        FieldType type = field.type();
        if (type == FieldType.DATETIME && isDate(result)) {
            double millis = Context.toNumber(result);
            return Double.isNaN(millis) ? null : (Object) (1000 * (long) millis);
        }
        Object value = plain(result, 0);
        boolean fits =
                switch (type) {
                    case BOOLEAN -> value instanceof Boolean;
                    case BYTE, INT16, INT32, INT64 -> value instanceof Long whole && type.holds(whole);
                    case SINGLE, DOUBLE -> value instanceof Number;
                    case TEXT -> !(value instanceof List || value instanceof Map);
                    case ARRAY -> value instanceof List;
                    case STRUCT -> value instanceof Map;
                    case ANY -> true;
                    case DATETIME, GEOMETRY, LONGBINARY -> false;
                };
        if (value != null && !fits) {
            throw new Misfit(
                    "`" + field.name() + "` is " + type + (type == FieldType.DATETIME ? ", set by a Date," : ",")
                            + " and cannot hold " + (value instanceof String ? "the text \"" + value + '"' : value));
        }
        return type == FieldType.TEXT && value != null && !(value instanceof String) ? Context.toString(result) : value;
    }

    private static @Nullable Object plain(@Nullable Object value, int depth) {
        if (depth > DEEPEST) {
            throw new Misfit("a value holds itself, or is nested more than " + DEEPEST + " deep");
        } else if (value == null || value == Scriptable.NOT_FOUND || Undefined.isUndefined(value)) {
            return null;
        } else if (value instanceof Boolean) {
            return value;
        } else if (value instanceof CharSequence text) {
            return text.toString();
        } else if (value instanceof BigInteger whole && whole.bitLength() < Long.SIZE) {
            return whole.longValue();
        } else if (value instanceof Number number) {
            return plain(number.doubleValue());
        } else if (isDate(value)) {
            double millis = Context.toNumber(value);
            return Double.isNaN(millis)
                    ? null
                    : Instant.ofEpochMilli((long) millis).toString();
        } else if (value instanceof NativeArray array) {
            List<@Nullable Object> items = new ArrayList<>();
            for (int i = 0; i < array.getLength(); i++) {
                items.add(plain(array.get(i, array), depth + 1));
            }
            return items;
        } else if (value instanceof NativeObject object) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (Object name : object.getIds()) {
                members.put(name.toString(), plain(member(object, name.toString()), depth + 1));
            }
            return members;
        }
        throw new Misfit("only numbers, text, booleans, dates, arrays and plain objects can be returned");
    }

    private static @Nullable Object plain(double number) {
        if (!Double.isFinite(number)) {
            return null;
        }
        return number == Math.rint(number) && Math.abs(number) <= LARGEST_EXACT
                ? (Object) (long) number
                : (Object) number;
    }

    private static boolean isDate(@Nullable Object value) {
        return value instanceof Scriptable object && object.getClassName().equals("Date");
    }
}
