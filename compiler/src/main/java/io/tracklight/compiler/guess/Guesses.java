package io.tracklight.compiler.guess;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.FieldType;
import io.tracklight.format.TypeGuess;
import io.tracklight.text.Numbers;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;

/** Which columns are the ID and the position. Each list of patterns is tried in order, the surest first. */
final class Guesses {
    private static final List<String> X =
            List.of("lon|long|lng|longitude", "x|easting", ".*_(lon|lng|longitude|x)", ".*longitude.*|lon_.*");
    private static final List<String> Y =
            List.of("lat|latitude", "y|northing", ".*_(lat|latitude|y)", ".*latitude.*|lat_.*");
    private static final String THINGS =
            "vehicle|object|device|asset|bus|ship|vessel|aircraft|flight|track|tracker|unit|truck|van|car|ferry|drone|sensor|user";
    private static final List<String> ID = List.of(
            "(" + THINGS + ")_?(id|no|number)|mmsi|imei|icao|icao24|hex|vin",
            "id|sid|uid|uuid",
            THINGS + "|plate|callsign",
            ".*id",
            ".*name");

    private Guesses() {}

    static boolean hasCoordinates(Iterator<String> names) {
        boolean found = false;
        while (names.hasNext()) {
            found |= plain(names.next()).matches(X.get(0));
        }
        return found;
    }

    static Optional<Sample.Column> x(Sample sample) {
        return byName(sample, X, column -> isMostlyNumbers(column, sample));
    }

    static Optional<Sample.Column> y(Sample sample) {
        return byName(sample, Y, column -> isMostlyNumbers(column, sample));
    }

    /** With no telling name, the first column that is always filled and is neither a measurement nor the time. */
    static Optional<Sample.Column> id(Sample sample, Predicate<Sample.Column> isTime) {
        Predicate<Sample.Column> usable = column -> !column.nested()
                && !isTime.test(column)
                && 10 * column.given().size() >= 9 * column.values().size();
        return byName(sample, ID, usable).or(() -> sample.columns().stream()
                .filter(usable)
                .filter(column -> TypeGuess.of(column.values(), sample.decimalComma()) != FieldType.DOUBLE)
                .findFirst());
    }

    static Optional<Sample.Column> byName(Sample sample, List<String> patterns, Predicate<Sample.Column> fits) {
        return patterns.stream()
                .flatMap(pattern -> sample.columns().stream()
                        .filter(column -> plain(column.name()).matches(pattern)))
                .filter(fits)
                .findFirst();
    }

    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", "_");
    }

    static boolean isMostlyNumbers(Sample.Column column, Sample sample) {
        return 2 * numbers(column, sample).count() > column.given().size();
    }

    /** Whether nearly all its numbers are within that many degrees; feeds mark a missing fix with one that is not. */
    static boolean isWithin(double degrees, Sample.Column column, Sample sample) {
        return 10
                        * numbers(column, sample)
                                .filter(value -> Math.abs(value) > degrees)
                                .count()
                <= column.given().size();
    }

    private static DoubleStream numbers(Sample.Column column, Sample sample) {
        return column.given().stream()
                .map(value -> TypeGuess.withPoint(value, sample.decimalComma()).getBytes(UTF_8))
                .mapToDouble(bytes -> Numbers.parseDouble(bytes, 0, bytes.length))
                .filter(value -> !Double.isNaN(value));
    }
}
