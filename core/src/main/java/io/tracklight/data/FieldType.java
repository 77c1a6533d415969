package io.tracklight.data;

import java.util.Map;

/** The type of a field, as a model's {@code nType} names it. */
public enum FieldType {
    BOOLEAN(Storage.LONG),
    /** 0 to 255. */
    BYTE(Storage.LONG),
    INT16(Storage.LONG),
    INT32(Storage.LONG),
    INT64(Storage.LONG),
    /** Held as a double, so that a value is written as it was read. */
    SINGLE(Storage.DOUBLE),
    DOUBLE(Storage.DOUBLE),
    /** Microseconds since 1970-01-01T00:00Z. */
    DATETIME(Storage.LONG),
    TEXT(Storage.TEXT),
    /** A {@code byte[]}. */
    LONGBINARY(Storage.OBJECT),
    /** A JTS {@code Geometry} in the stream's CRS. */
    GEOMETRY(Storage.OBJECT),
    /** A {@code List} of {@link #ANY} values. */
    ARRAY(Storage.OBJECT),
    /** A {@code Map} from text to {@link #ANY} values, in input order. */
    STRUCT(Storage.OBJECT),
    /** Typed at run time: any value that {@link Column#get} can return. */
    ANY(Storage.OBJECT);

    /** Which kind of column holds a type. */
    public enum Storage {
        LONG,
        DOUBLE,
        TEXT,
        OBJECT
    }

    /** Other words that models use for a type. */
    public static final Map<String, FieldType> ALIASES = Map.of(
            "INT", INT32,
            "WTEXT", TEXT,
            "CHAR", TEXT,
            "DATE", DATETIME,
            "TIME", TEXT,
            "JSONB", ANY,
            "BYTES", LONGBINARY);

    private final Storage storage;

    FieldType(Storage storage) {
        this.storage = storage;
    }

    public Storage storage() {
        return storage;
    }

    public boolean isInteger() {
        return this == BYTE || this == INT16 || this == INT32 || this == INT64;
    }

    public boolean isNumber() {
        return isInteger() || storage == Storage.DOUBLE;
    }

    /** Whether a whole number is within this type's range. */
    public boolean holds(long value) {
        return switch (this) {
            case BYTE -> value >= 0 && value <= 255;
            case INT16 -> value == (short) value;
            case INT32 -> value == (int) value;
            default -> true;
        };
    }
}
