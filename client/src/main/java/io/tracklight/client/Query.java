package io.tracklight.client;

import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Which features are wanted. Immutable. A feature must meet all conditions. */
public final class Query {
    private final Map<String, String> parameters;

    private Query(Map<String, String> parameters) {
        this.parameters = parameters;
    }

    public static Query all() {
        return new Query(Map.of());
    }

    /** Those that touch a box in degrees, or have no geometry. It takes the place of an earlier box. */
    public Query within(double west, double south, double east, double north) {
        return with("bbox", west + "," + south + "," + east + "," + north);
    }

    /** Those whose time is in that range, ends included; null leaves an end open. It takes the place of an earlier range. */
    public Query during(@Nullable Instant from, @Nullable Instant to) {
        return with("datetime", Objects.toString(from, "..") + "/" + Objects.toString(to, ".."));
    }

    /** Those that meet a condition in CQL2 text, such as {@code speed > 10}. For users' text, see {@link #having}. */
    public Query where(String condition) {
        String earlier = parameters.get("filter");
        return with("filter", earlier == null ? condition : "(" + earlier + ") AND (" + condition + ")");
    }

    /** Those whose property has that value. Both stay data, whatever they hold. */
    public Query having(String property, Object value) {
        return where(quoted(property, "\"") + " = " + quoted(value.toString(), "'"));
    }

    private static String quoted(String text, String quote) {
        return quote + text.replace("\\", "\\\\").replace(quote, quote + quote) + quote;
    }

    private Query with(String name, String value) {
        Map<String, String> changed = new TreeMap<>(parameters);
        changed.put(name, value);
        return new Query(changed);
    }

    Map<String, String> parameters() {
        return parameters;
    }
}
