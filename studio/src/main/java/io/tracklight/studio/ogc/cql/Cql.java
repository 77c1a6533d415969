package io.tracklight.studio.ogc.cql;

import io.tracklight.studio.live.Feature;
import io.tracklight.studio.live.Values;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Compiles filters. Each result is for one thread. */
public final class Cql {
    public static final String GEOMETRY = "geometry";

    /** The feature's own ID, where it has no property of this name. */
    public static final String ID = "id";

    private Cql() {}

    /**
     * A feature passes where the filter is true, and not where a null leaves that unknown.
     *
     * @param checkName is shown each property's name, and may throw
     * @throws IllegalArgumentException with the place and the cause
     */
    public static Predicate<Feature> compile(String text, Consumer<String> checkName) {
        Set<String> names = new HashSet<>();
        Term filter = new Parser(text, checkName.andThen(names::add)).filter();
        return passing(filter, names);
    }

    /** Passes features whose property has that value. */
    public static Predicate<Feature> equality(String name, String value) {
        return passing(new Ordering().comparison("=", Term.property(name), row -> value), Set.of(name));
    }

    private static Predicate<Feature> passing(Term filter, Set<String> names) {
        return feature -> Boolean.TRUE.equals(
                filter.of(new Term.Row(feature, names.isEmpty() ? Map.of() : Values.of(feature, names::contains))));
    }

    /** Whether a filter can name the property without quotes. */
    public static boolean isBareName(String name) {
        return Scanner.NAME.matcher(name).matches()
                && !Parser.KEYWORDS.contains(name.toUpperCase(Locale.ROOT))
                && !name.equals(GEOMETRY);
    }
}
