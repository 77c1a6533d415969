package io.tracklight.studio.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.geo.Wkt;
import io.tracklight.studio.live.Feature;
import io.tracklight.studio.live.Place;
import io.tracklight.studio.live.Values;
import io.tracklight.studio.web.Refusal;
import io.tracklight.text.Numbers;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** Writes history as CSV that a spreadsheet opens as data. It reads the states twice, first for the columns. */
final class CsvExport {
    private static final int MOST_PROPERTIES = 1024;

    /** A spreadsheet takes text that starts with one of these for a formula. */
    private static final String FORMULA_STARTS = "=+-@\t\r\n";

    private final Set<String> properties = new LinkedHashSet<>();
    private boolean hasShapes;

    private CsvExport() {}

    static void write(Archive archive, Selection selection, long limit, OutputStream bytes)
            throws SQLException, IOException {
        CsvExport export = new CsvExport();
        long[] count = {0};
        archive.scan(selection, 1, feature -> export.survey(feature) && ++count[0] < limit);
        Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
        // Without the mark, Excel reads UTF-8 as the system's code page.
        out.write('\uFEFF');
        CSVFormat.RFC4180.printRecord(out, export.header());
        count[0] = 0;
        archive.scan(selection, 1, feature -> {
            CSVFormat.RFC4180.printRecord(out, export.row(feature));
            return ++count[0] < limit;
        });
        out.flush();
    }

    private boolean survey(Feature feature) {
        Values.of(feature, properties::add);
        hasShapes |= feature.place() != null && feature.place().shape() != null;
        if (properties.size() > MOST_PROPERTIES) {
            throw new Refusal(400, "These features have more than " + MOST_PROPERTIES + " properties. Export GeoJSON.");
        }
        return true;
    }

    private Object[] header() {
        List<String> names = new ArrayList<>();
        for (String name : hasShapes ? List.of("id", "time", "wkt") : List.of("id", "time", "longitude", "latitude")) {
            String free = name;
            while (properties.contains(free)) {
                free = "_" + free;
            }
            names.add(free);
        }
        names.addAll(properties);
        return names.stream().map(CsvExport::cell).toArray();
    }

    private Object[] row(Feature feature) {
        List<@Nullable Object> values = new ArrayList<>(List.of(feature.id(), Instant.ofEpochMilli(feature.time())));
        Place place = feature.place();
        if (hasShapes) {
            values.add(place == null ? null : Wkt.write(place.geometry()));
        } else {
            values.add(place == null ? null : place.centreX());
            values.add(place == null ? null : place.centreY());
        }
        Map<String, Object> found = Values.of(feature, properties::contains);
        properties.forEach(name -> values.add(found.get(name)));
        return values.stream().map(CsvExport::cell).toArray();
    }

    private static String cell(@Nullable Object value) {
        if (value instanceof String text) {
            String start = text.replaceFirst("^ +", "");
            return !start.isEmpty() && FORMULA_STARTS.indexOf(start.charAt(0)) >= 0 ? "'" + text : text;
        } else if (value instanceof Double number && Double.isFinite(number)) {
            return Numbers.toString(number);
        }
        return value instanceof Values.Nested nested ? nested.json() : Objects.toString(value, "");
    }
}
