package io.tracklight.studio.ogc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.studio.live.Area;
import io.tracklight.studio.live.Feature;
import io.tracklight.studio.live.Layer;
import io.tracklight.studio.live.State;
import io.tracklight.studio.ogc.cql.Cql;
import io.tracklight.text.Numbers;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request for a page of features. Pages follow the order in which features first came, and end with the last that had
 * come by the first page. So however the layer moves, no feature is met twice, and none that stays a match is missed.
 */
final class ItemQuery {
    static final String CRS84 = "http://www.opengis.net/def/crs/OGC/1.3/CRS84";
    static final Set<String> PARAMETERS = Set.of(
            "bbox",
            "bbox-crs",
            "crs",
            "cursor",
            "datetime",
            "f",
            "filter",
            "filter-crs",
            "filter-lang",
            "limit",
            "token");

    private static final int USUAL_LIMIT = 1000;
    private static final int HIGHEST_LIMIT = 10_000;
    private static final long PAGE_BYTES = 8 << 20;
    private static final Pattern CURSOR = Pattern.compile("(\\d{1,18})-(\\d{1,18})");

    /**
     * The answer.
     *
     * @param matched on all pages; null after the first, which alone counts them
     * @param next the next page's cursor; null on the last
     */
    record Page(
            List<Feature> features,
            @Nullable Long matched,
            @Nullable String next) {}

    private final Layer layer;
    private final int limit;
    private final boolean first;
    private final long after;
    private final long until;
    private final @Nullable Area box;
    private Predicate<Feature> condition = feature -> true;

    /**
     * Reads the parameters.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    ItemQuery(Layer layer, Map<String, String> parameters) {
        this.layer = layer;
        limit = limit(parameters.getOrDefault("limit", String.valueOf(USUAL_LIMIT)));
        first = !parameters.containsKey("cursor");
        Matcher cursor = CURSOR.matcher(parameters.getOrDefault("cursor", "0-" + layer.lastBirth()));
        check(cursor.matches(), "`cursor` must be the one in a `next` link");
        after = Long.parseLong(cursor.group(1));
        until = Long.parseLong(cursor.group(2));
        box = parameters.containsKey("bbox") ? box(parameters.get("bbox")) : null;
        Queryables queryables = new Queryables(layer);
        parameters.forEach((name, value) -> {
            switch (name) {
                case "datetime" -> condition = during(value).and(condition);
                case "filter" -> condition = condition.and(Cql.compile(value, queryables::require));
                case "filter-lang" ->
                    check(value.equals("cql2-text") || value.equals("cql-text"), "`filter-lang` must be cql2-text");
                case "crs", "bbox-crs", "filter-crs" -> check(value.equals(CRS84), "`" + name + "` must be " + CRS84);
                default -> {
                    if (!PARAMETERS.contains(name)) {
                        queryables.require(name);
                        condition = condition.and(Cql.equality(name, value));
                    }
                }
            }
        });
    }

    private static void check(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException(rule);
        }
    }

    private static int limit(String text) {
        check(text.matches("0*[1-9]\\d*"), "`limit` must be a whole number from 1");
        return (int) Math.min(Double.parseDouble(text), HIGHEST_LIMIT);
    }

    private static Area box(String text) {
        double[] numbers = Stream.of(text.split(",", -1))
                .map(number -> number.getBytes(UTF_8))
                .mapToDouble(number -> Numbers.parseDouble(number, 0, number.length))
                .toArray();
        return new Area(Area.box(numbers));
    }

    private static Predicate<Feature> during(String text) {
        String[] ends = text.split("/", -1);
        long from = ends.length == 2 && isOpen(ends[0]) ? Long.MIN_VALUE : time(ends[0]);
        long to = ends.length == 1 ? from : isOpen(ends[1]) ? Long.MAX_VALUE : time(ends[1]);
        check(ends.length <= 2 && from <= to, "`datetime` must be a time, or START/END with the earlier one first");
        return feature -> feature.time() >= from && feature.time() <= to;
    }

    private static boolean isOpen(String end) {
        return end.isEmpty() || end.equals("..");
    }

    private static long time(String text) {
        try {
            // A `+` that was not escaped in the URL arrives as a space.
            return OffsetDateTime.parse(text.replace(' ', '+')).toInstant().toEpochMilli();
        } catch (DateTimeParseException | ArithmeticException e) {
            throw new IllegalArgumentException("`datetime` needs times like 2024-05-01T12:00:00Z", e);
        }
    }

    Page run() {
        Gathering page = new Gathering();
        layer.scan(after, until, box, page);
        return new Page(
                page.features,
                first ? page.matched : null,
                page.matched > page.features.size() ? page.lastBirth + "-" + until : null);
    }

    private final class Gathering implements Predicate<State> {
        final List<Feature> features = new ArrayList<>();
        long matched;
        long bytes;
        long lastBirth;

        @Override
        public boolean test(State state) {
            if (!condition.test(state.feature())) {
                return true;
            }
            matched++;
            if (features.size() == limit || bytes >= PAGE_BYTES) {
                return first;
            }
            features.add(state.feature());
            bytes += state.feature().text().length;
            lastBirth = state.birth();
            return true;
        }
    }
}
