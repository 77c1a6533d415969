package io.tracklight.studio.dashboards;

import static io.tracklight.studio.web.WebServer.required;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.tracklight.studio.web.Refusal;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One tile of a dashboard. Each type uses the members that its form shows.
 *
 * @param layers one, or for a map several
 * @param width in twelfths of the page
 * @param height in rows
 * @param object the ID of the one object to show
 * @param figure how a single value sums up the objects
 * @param minutes how far back a chart reaches
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Widget(
        String id,
        String type,
        String title,
        List<String> layers,
        int width,
        int height,
        @Nullable String field,
        @Nullable String object,
        @Nullable String figure,
        @Nullable String unit,
        @Nullable Integer decimals,
        @Nullable Integer minutes,
        @Nullable List<String> columns) {

    private static final Set<String> TYPES = Set.of("value", "chart", "table", "map");
    private static final Set<String> FIGURES = Set.of("latest", "count", "mean", "min", "max", "sum");
    private static final int LONGEST_TEXT = 500;
    private static final int MOST_NAMES = 200;
    private static final int MOST_MINUTES = 366 * 24 * 60;

    /** Refuses a widget that the pages could not show. */
    void check() {
        Stream.of(required(id, "id"), required(title, "title"), field, object, unit)
                .forEach(Widget::checkLength);
        if (!TYPES.contains(required(type, "type"))) {
            throw new Refusal(400, "A widget's `type` is value, chart, table or map.");
        } else if (figure != null && !FIGURES.contains(figure)) {
            throw new Refusal(400, "A widget's `figure` is latest, count, mean, min, max or sum.");
        } else if (required(layers, "layers").isEmpty() || (layers.size() > 1 && !type.equals("map"))) {
            throw new Refusal(400, "A widget shows one layer, and a map one or more.");
        } else if (field == null && (type.equals("chart") || (type.equals("value") && !"count".equals(figure)))) {
            throw new Refusal(400, "A chart or a single value needs a `field`.");
        }
        checkNames("layers", layers);
        checkNames("columns", columns == null ? List.of() : columns);
        checkRange("width", width, 2, 12);
        checkRange("height", height, 1, 12);
        checkRange("decimals", decimals, 0, 10);
        checkRange("minutes", minutes, 1, MOST_MINUTES);
    }

    static void checkLength(@Nullable String text) {
        if (text != null && text.length() > LONGEST_TEXT) {
            throw new Refusal(400, "A name or title has at most " + LONGEST_TEXT + " characters.");
        }
    }

    private static void checkNames(String member, List<String> names) {
        if (names.size() > MOST_NAMES) {
            throw new Refusal(400, "A widget has at most " + MOST_NAMES + " `" + member + "`.");
        }
        names.forEach(name -> checkLength(required(name, member)));
    }

    private static void checkRange(String member, @Nullable Integer value, int least, int most) {
        if (value != null && (value < least || value > most)) {
            throw new Refusal(400, "A widget's `" + member + "` is from " + least + " to " + most + ".");
        }
    }
}
