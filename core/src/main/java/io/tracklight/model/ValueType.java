package io.tracklight.model;

import io.tracklight.data.FieldType;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a key's value may be, and the Java type that it is read as. Parsing, the schema and the docs all follow it. */
@SuppressWarnings("unused") // T ties a type to its key.
public sealed interface ValueType<T> {
    /** Taken as written: spaces count, as in a separator. */
    ValueType<String> VERBATIM = new Scalar<>(Kind.VERBATIM);
    /** Without the spaces around it. */
    ValueType<String> TEXT = new Scalar<>(Kind.TEXT);

    ValueType<Boolean> BOOLEAN = new Scalar<>(Kind.BOOLEAN);
    ValueType<Double> NUMBER = new Scalar<>(Kind.NUMBER);
    /** Such as {@code "90s"}; a bare number is milliseconds. */
    ValueType<Duration> DURATION = new Scalar<>(Kind.DURATION);
    /** Such as {@code "64MB"}; a bare number is bytes. */
    ValueType<Long> SIZE = new Scalar<>(Kind.SIZE);
    /** A file or folder as written, for {@code PlanContext} to resolve. */
    ValueType<Text> PATH = new Scalar<>(Kind.PATH);
    /** The name of a field, attribute or node, which a diagnostic may have to point at. */
    ValueType<Text> NAME = new Scalar<>(Kind.NAME);

    ValueType<Text> EXPRESSION = new Scalar<>(Kind.EXPRESSION);
    ValueType<Charset> CHARSET = new Scalar<>(Kind.CHARSET);
    ValueType<ZoneId> ZONE = new Scalar<>(Kind.ZONE);
    /** Any JSON, as Boolean, Long, Double, String, List and Map. */
    ValueType<Object> JSON = new Scalar<>(Kind.JSON);

    ValueType<Integer> PORT = new Whole(0, 65535);

    ValueType<FieldType> FIELD_TYPE = new Choice<>(Choice.words(FieldType.class), FieldType.ALIASES);
    /** An object whose {@code className} picks a formatter, which declares its other keys. */
    ValueType<ChosenFormat> FORMAT = new Scalar<>(Kind.FORMAT);

    static ValueType<Integer> whole(int min, int max) {
        return new Whole(min, max);
    }

    /** The enum's names, in any case. */
    static <E extends Enum<E>> ValueType<E> choice(Class<E> type) {
        return new Choice<>(Choice.words(type), Map.of());
    }

    /** As {@link #choice}, with the words shown in lower case. */
    static <E extends Enum<E>> ValueType<E> lowerCaseChoice(Class<E> type) {
        Map<String, E> words = new LinkedHashMap<>();
        Choice.words(type).forEach((word, value) -> words.put(word.toLowerCase(Locale.ROOT), value));
        return new Choice<>(words, Map.of());
    }

    static <E> ValueType<List<E>> listOf(ValueType<E> items) {
        return new ListOf<>(items);
    }

    /** An object with keys of the user's choice, in their order. */
    static <E> ValueType<Map<Text, E>> mapOf(ValueType<E> values) {
        return new MapOf<>(values);
    }

    static ValueType<Settings> object(Key<?>... keys) {
        return new ObjectOf(List.of(keys));
    }

    /** The types that take no parameters. */
    enum Kind {
        VERBATIM,
        TEXT,
        BOOLEAN,
        NUMBER,
        DURATION,
        SIZE,
        PATH,
        NAME,
        EXPRESSION,
        CHARSET,
        ZONE,
        JSON,
        FORMAT
    }

    record Scalar<T>(Kind kind) implements ValueType<T> {}

    record Whole(int min, int max) implements ValueType<Integer> {}

    record Choice<T>(Map<String, T> words, Map<String, T> aliases) implements ValueType<T> {
        private static <E extends Enum<E>> Map<String, E> words(Class<E> type) {
            Map<String, E> words = new LinkedHashMap<>();
            for (E value : type.getEnumConstants()) {
                words.put(value.name(), value);
            }
            return words;
        }
    }

    record ListOf<E>(ValueType<E> items) implements ValueType<List<E>> {}

    record MapOf<E>(ValueType<E> values) implements ValueType<Map<Text, E>> {}

    record ObjectOf(List<Key<?>> keys) implements ValueType<Settings> {}
}
