package io.tracklight.studio.history;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.tracklight.studio.access.Need;
import io.tracklight.studio.live.JsonStream;
import io.tracklight.studio.live.JsonText;
import io.tracklight.studio.live.Layer;
import io.tracklight.studio.live.LayerRoutes;
import io.tracklight.studio.live.Layers;
import io.tracklight.studio.live.Values;
import io.tracklight.studio.web.Refusal;
import io.tracklight.studio.web.Routes;
import io.tracklight.studio.web.WebServer;
import io.tracklight.text.Percent;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The API that reads and exports the layers' history. */
public final class HistoryRoutes implements Routes {
    private static final int MOST_READERS = 16;

    /** A series of all objects is drawn from about this many states. */
    private static final long SERIES_SAMPLE = 200_000;

    private interface Reading {
        void answer(Context request, Archive archive) throws SQLException, IOException;
    }

    private final Layers layers;
    private final History history;
    private final Semaphore readers = new Semaphore(MOST_READERS, true);

    public HistoryRoutes(Layers layers, History history) {
        this.layers = layers;
        this.history = history;
    }

    @Override
    public void addTo(RoutesConfig routes) {
        Map<String, Reading> readings = Map.of(
                "/events", HistoryRoutes::events,
                "/history", HistoryRoutes::states,
                "/history/extent", this::extent,
                "/history/objects", HistoryRoutes::objects,
                "/history/series", HistoryRoutes::series);
        readings.forEach((path, reading) -> routes.get(LayerRoutes.PATH + path, handler(reading), Need.READ));
    }

    private Handler handler(Reading reading) {
        return request -> {
            Layer layer = layers.get(request.pathParam("layer"));
            if (!readers.tryAcquire(10, TimeUnit.SECONDS)) {
                throw new Refusal(503, "The history is busy with " + MOST_READERS + " other requests. Try again.");
            }
            try (Archive archive = history.archive(layer)) {
                reading.answer(request, archive);
            } catch (SQLException e) {
                throw new IOException("the history cannot be read: " + e.getMessage(), e);
            } finally {
                readers.release();
            }
        };
    }

    private static void events(Context request, Archive archive) throws SQLException {
        JsonText out = new JsonText().raw("[");
        archive.events(selection(request), (int) number(request, "limit", 100, 1, 10_000))
                .forEach(event -> event.write(out.next()));
        request.contentType("application/json").result(out.raw("]").bytes().toArray());
    }

    private static void states(Context request, Archive archive) throws SQLException, IOException {
        String format = text(request, "format").orElse("json");
        Selection selection = selection(request);
        long limit = number(request, "limit", format.equals("json") ? 10_000 : Long.MAX_VALUE, 1, Long.MAX_VALUE);
        switch (format) {
            case "json" -> writeFeatures(request.contentType("application/json"), archive, selection, limit);
            case "geojson" -> writeFeatures(download(request, LayerRoutes.GEOJSON, format), archive, selection, limit);
            case "csv" ->
                CsvExport.write(
                        archive,
                        selection,
                        limit,
                        download(request, "text/csv; charset=utf-8", format).outputStream());
            default -> throw new Refusal(400, "`format` must be json, geojson or csv.");
        }
    }

    private static Context download(Context request, String type, String ending) {
        String name = Percent.encode(request.pathParam("layer"));
        return request.contentType(type)
                .header("Content-Disposition", "attachment; filename*=UTF-8''" + name + "." + ending);
    }

    private static void writeFeatures(Context request, Archive archive, Selection selection, long limit)
            throws SQLException, IOException {
        JsonStream out = new JsonStream(request.outputStream());
        out.text().raw("{\"type\":\"FeatureCollection\",\"features\":[");
        long[] count = {0};
        archive.scan(selection, 1, feature -> {
            if (++count[0] <= limit) {
                feature.write(out.item());
            }
            return count[0] <= limit;
        });
        out.text().raw("],\"truncated\":").value(count[0] > limit).raw("}");
        out.end();
    }

    private void extent(Context request, Archive archive) throws SQLException {
        record Answer(
                @Nullable Long from,
                @Nullable Long to,
                long count,
                long skipped,
                @Nullable String problem) {}
        Archive.Extent extent = archive.extent();
        long skipped = history.skipped(request.pathParam("layer"));
        request.json(new Answer(extent.from(), extent.to(), extent.count(), skipped, history.problem()));
    }

    private static void objects(Context request, Archive archive) throws SQLException {
        request.json(
                archive.objects(text(request, "search").orElse(""), (int) number(request, "limit", 100, 1, 10_000)));
    }

    private static void series(Context request, Archive archive) throws SQLException, IOException {
        String field = WebServer.required(request.queryParam("field"), "field");
        Selection selection = selection(request);
        Series series = new Series((int) number(request, "points", 1000, 4, 10_000));
        // An odd stride does not fall in step with a round number of objects.
        long stride = (archive.roughCount(selection.from(), selection.to()) / SERIES_SAMPLE) | 1;
        archive.scan(selection, stride, feature -> {
            if (Values.of(feature, field::equals).get(field) instanceof Number value
                    && Double.isFinite(value.doubleValue())) {
                series.add(feature.time(), value.doubleValue());
            }
            return true;
        });
        request.json(series.result());
    }

    private static Selection selection(Context request) {
        return new Selection(
                number(request, "from", Long.MIN_VALUE + 1, Long.MIN_VALUE + 1, Long.MAX_VALUE),
                number(request, "to", Long.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE),
                text(request, "id").orElse(null));
    }

    private static Optional<String> text(Context request, String name) {
        return Optional.ofNullable(request.queryParam(name)).filter(text -> !text.isEmpty());
    }

    /** One beyond its range counts as the range's end. */
    private static long number(Context request, String name, long usual, long least, long most) {
        try {
            return Math.max(
                    least,
                    Math.min(most, text(request, name).map(Long::parseLong).orElse(usual)));
        } catch (NumberFormatException e) {
            throw new Refusal(400, "`" + name + "` must be a whole number; times are in epoch milliseconds.");
        }
    }
}
