package io.tracklight.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One key of a model, declared once for parsing, checks, the schema and the reference.
 *
 * @param help a sentence or two in Markdown
 * @param fallback the default as JSON text, read like a value in the model; null for none
 * @param aliases other spellings that are taken without a warning; letter case never matters
 * @param secret the value, or for a URL its credentials, appears in no log, dead letter or graph
 */
public record Key<T>(
        String name,
        ValueType<T> type,
        String help,
        boolean required,
        @Nullable String fallback,
        List<String> aliases,
        boolean secret) {

    public static <T> Key<T> required(String name, ValueType<T> type, String help) {
        return new Key<>(name, type, help, true, null, List.of(), false);
    }

    public static <T> Key<T> optional(String name, ValueType<T> type, String help) {
        return new Key<>(name, type, help, false, null, List.of(), false);
    }

    /** An optional key with a default, given as JSON text such as {@code "5000"} or {@code "\"wait\""}. */
    public static <T> Key<T> withDefault(String name, ValueType<T> type, String fallback, String help) {
        return new Key<>(name, type, help, false, fallback, List.of(), false);
    }

    public Key<T> alias(String... spellings) {
        return new Key<>(name, type, help, required, fallback, List.of(spellings), secret);
    }

    public Key<T> asSecret() {
        return new Key<>(name, type, help, required, fallback, aliases, true);
    }
}
