package io.tracklight.operators.tracks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.format.csv.CsvTable;
import io.tracklight.geo.Spot;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.node.Causes;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Unplannable;
import io.tracklight.operators.crs.CrsRange;
import io.tracklight.operators.crs.Reprojection;
import io.tracklight.text.Numbers;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a user's own table of places. */
final class PlacesFile {
    private static final int NO_COLUMN = -1;

    private final Settings settings;
    private final PlanContext context;
    private final String fileName;

    PlacesFile(Settings settings, PlanContext context) {
        this.settings = settings;
        this.context = context;
        fileName = Spelling.quote(settings.get(Places.FILE).value());
    }

    Places read() {
        Path path = context.packedFile(settings.get(Places.FILE));
        try {
            return places(CsvTable.parse(
                    Files.readString(path, settings.get(Places.CHARSET)),
                    settings.find(Places.SEPARATOR).filter(given -> !given.isEmpty())));
        } catch (CharacterCodingException e) {
            throw refuse(
                    Places.CHARSET,
                    "is not " + settings.get(Places.CHARSET),
                    "set `charset` to its encoding, such as \"windows-1252\", \"GBK\" or \"UTF-16\"");
        } catch (IOException e) {
            throw refuse(Places.FILE, "cannot be read: " + Causes.of(e), "it must be CSV with a header");
        }
    }

    private Places places(CsvTable table) {
        if (!table.unreadable().isEmpty()) {
            throw refuse(
                    Places.FILE,
                    "line " + table.unreadable().get(0) + " has a stray quote",
                    "write a quote inside a cell as two");
        }
        List<String> header =
                table.rows().isEmpty() ? List.of() : table.rows().get(0).cells();
        int name = column(header, Places.NAME, "name", "city", "place");
        int x = column(header, Places.X, "x", "lon", "lng", "longitude");
        int y = column(header, Places.Y, "y", "lat", "latitude");
        int country = settings.has(Places.COUNTRY) ? column(header, Places.COUNTRY) : find(header, List.of("country"));
        int epsg = settings.get(Places.EPSG);
        Reprojection toDegrees = Positions.toDegrees(epsg, settings.span(Places.EPSG), context);
        CrsRange range = CrsRange.of(epsg);
        List<String> names = new ArrayList<>();
        List<@Nullable String> countries = new ArrayList<>();
        List<Spot> spots = new ArrayList<>();
        for (CsvTable.Row row : table.rows()) {
            if (row.cells().equals(header)) {
                continue;
            }
            String line = "line " + row.line();
            if (row.cells().stream().skip(header.size()).anyMatch(cell -> !cell.isEmpty())) {
                throw refuse(
                        Places.FILE, line + " has more cells than the header", "quote a name that holds the separator");
            }
            double[] xy = {number(cell(row, x)), number(cell(row, y))};
            Spot spot = new Spot();
            if (!range.contains(xy[0], xy[1]) || !Positions.place(xy, toDegrees, spot)) {
                throw refuse(
                        Places.FILE,
                        line + " has no position in EPSG:" + epsg + ": " + Spelling.quote(cell(row, x)) + ", "
                                + Spelling.quote(cell(row, y)),
                        "correct the row, or `xColumn`, `yColumn` or `epsg`");
            }
            names.add(cell(row, name));
            countries.add(cell(row, country).isEmpty() ? null : cell(row, country));
            spots.add(spot);
        }
        if (spots.isEmpty()) {
            throw refuse(Places.FILE, "has no places", "add a row for each below the header");
        }
        return Places.of(names, countries, spots);
    }

    private int column(List<String> header, Key<Text> key, String... usual) {
        List<String> wanted =
                settings.find(key).map(name -> List.of(name.value())).orElse(List.of(usual));
        int column = find(header, wanted);
        if (column == NO_COLUMN) {
            throw refuse(
                    key,
                    "has no column `" + String.join("` or `", wanted) + "`",
                    header.size() > 1
                            ? "set `" + key.name() + "` to one of "
                                    + header.stream().map(Spelling::quote).collect(Collectors.joining(", "))
                            : "its first line must be the header; if its cells are not split, set `separator`");
        }
        return column;
    }

    private static int find(List<String> header, List<String> wanted) {
        return wanted.stream()
                .flatMap(name -> header.stream().filter(name::equalsIgnoreCase))
                .findFirst()
                .map(header::indexOf)
                .orElse(NO_COLUMN);
    }

    private static String cell(CsvTable.Row row, int column) {
        return column == NO_COLUMN ? "" : row.cell(column);
    }

    /** A coordinate has no thousands separator, so a comma in one is a decimal comma. */
    private static double number(String cell) {
        byte[] bytes = cell.replace(',', '.').getBytes(UTF_8);
        return Numbers.parseDouble(bytes, 0, bytes.length);
    }

    private Unplannable refuse(Key<?> key, String message, String hint) {
        return context.refuse(settings.span(settings.has(key) ? key : Places.FILE), fileName + " " + message, hint);
    }
}
