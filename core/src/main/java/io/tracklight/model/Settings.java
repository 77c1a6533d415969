package io.tracklight.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The values of one object of a model, read and checked by its declared keys. */
public final class Settings {
    private final Span span;
    private final Map<String, Object> values;
    private final Map<String, Span> spans;

    /**
     * Takes values that fit their keys.
     *
     * @param span where a diagnostic about the whole object points
     * @param values by key name, defaults included
     * @param spans by key name, for the values that the model gives
     */
    public Settings(Span span, Map<String, Object> values, Map<String, Span> spans) {
        this.span = span;
        this.values = Map.copyOf(values);
        this.spans = Map.copyOf(spans);
    }

    /** The value of a key that is required or has a default. */
    public <T> T get(Key<T> key) {
        return find(key).orElseThrow(() -> new IllegalArgumentException(key.name() + " has no value and no default"));
    }

    @SuppressWarnings("unchecked") // Each value was read by its key's type.
    public <T> Optional<T> find(Key<T> key) {
        return Optional.ofNullable((T) values.get(key.name()));
    }

    /** Whether the model itself gives the key. */
    public boolean has(Key<?> key) {
        return spans.containsKey(key.name());
    }

    public Span span() {
        return span;
    }

    /** Where the key's value stands, or the object if the model does not give it. */
    public Span span(Key<?> key) {
        return spans.getOrDefault(key.name(), span);
    }

    /** The formatters that are chosen here, at any depth. */
    public List<ChosenFormat> formats() {
        return formatsIn(this).toList();
    }

    private static Stream<ChosenFormat> formatsIn(Object value) {
        if (value instanceof ChosenFormat format) {
            return Stream.concat(Stream.of(format), formatsIn(format.settings()));
        } else if (value instanceof Settings settings) {
            return settings.values.values().stream().flatMap(Settings::formatsIn);
        }
        return value instanceof List<?> list ? list.stream().flatMap(Settings::formatsIn) : Stream.empty();
    }
}
