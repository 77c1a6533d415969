package io.tracklight.operators.fence.source;

import static io.tracklight.operators.fence.source.SourceKeys.GEOMETRY_COLUMN;

import io.tracklight.operators.crs.Crs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

/** Reads a CSV file with a column of WKT. The first line that names that column is the header, and settles the separator. */
final class WktCsvReader {
    private static final List<String> USUAL_NAMES =
            List.of("WKT", "geometry", "geom", "the_geom", "shape", "polygon", "multipolygon");
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int MOST_LINES_ABOVE_HEADER = 50;
    /** PostGIS writes the CRS before the WKT. */
    private static final Pattern SRID = Pattern.compile("(?i)SRID=(\\d{1,9});");

    private record Header(CSVFormat format, List<String> names, int geometry) {}

    private final Layer layer;
    private final WKTReader wkt = new WKTReader(Rings.FACTORY);
    private @Nullable String srid;

    private WktCsvReader(Layer layer) {
        this.layer = layer;
        wkt.setFixStructure(true);
    }

    static Layer read(FenceFile file) throws IOException {
        WktCsvReader reader = new WktCsvReader(file.newLayer(file.onlyDataset()));
        try (BufferedReader text = file.openText()) {
            reader.rows(text, header(text, file));
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return reader.layer;
    }

    private static Header header(BufferedReader text, FenceFile file) throws IOException {
        List<String> wanted =
                file.find(GEOMETRY_COLUMN).map(name -> List.of(name.value())).orElse(USUAL_NAMES);
        for (int above = 0; above <= MOST_LINES_ABOVE_HEADER; above++) {
            String line = text.readLine();
            if (line == null) {
                break;
            }
            Header widest = null;
            for (char separator : SEPARATORS) {
                List<String> names = names(line, separator);
                Optional<String> column = wanted.stream()
                        .flatMap(name -> FenceFile.match(name, names).stream())
                        .findFirst();
                if (column.isPresent() && (widest == null || names.size() > widest.names.size())) {
                    widest = new Header(format(separator), names, names.indexOf(column.get()));
                }
            }
            if (widest != null) {
                return widest;
            }
        }
        throw file.context()
                .refuse(
                        file.span(GEOMETRY_COLUMN),
                        "`" + file.name() + "` has no header with a column `" + String.join("` or `", wanted) + "`",
                        "set `geometryColumn` beside `server` to the name of the column that holds the WKT");
    }

    private static CSVFormat format(char separator) {
        return CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setTrim(true)
                .get();
    }

    /** None if the line is not CSV with that separator. */
    private static List<String> names(String line, char separator) throws IOException {
        try (CSVParser cells = CSVParser.parse(line, format(separator))) {
            return cells.stream().findFirst().map(CSVRecord::toList).orElse(List.of());
        } catch (UncheckedIOException e) {
            return List.of();
        }
    }

    private void rows(BufferedReader text, Header header) throws IOException {
        int[] columns = header.names.stream().mapToInt(layer::attribute).toArray();
        int number = 0;
        for (CSVRecord row : header.format.parse(text)) {
            if (row.stream().allMatch(String::isEmpty) || row.toList().equals(header.names)) {
                continue;
            }
            number++;
            for (int i = 0; i < Math.min(columns.length, row.size()); i++) {
                layer.set(columns[i], row.get(i).isEmpty() ? null : row.get(i));
            }
            if (row.size() <= header.geometry
                    || row.stream().skip(columns.length).anyMatch(cell -> !cell.isEmpty())) {
                throw new FenceFileException(
                        "record " + number + " has " + row.size() + " cells, but the header has " + columns.length,
                        "give each row the header's columns, with the WKT in double quotes");
            }
            layer.add(number, shape(row.get(header.geometry), number), null);
        }
    }

    private @Nullable Geometry shape(String cell, int number) throws FenceFileException {
        Matcher prefix = SRID.matcher(cell);
        boolean hasSrid = prefix.lookingAt();
        if (hasSrid && srid == null) {
            srid = prefix.group(1);
            layer.declare(Crs.ofEpsg(Integer.parseInt(srid)));
        } else if (hasSrid && !prefix.group(1).equals(srid)) {
            throw new FenceFileException(
                    "record " + number + " has another SRID than those before it", "export all fences in one CRS");
        }
        try {
            return cell.isEmpty() ? null : wkt.read(hasSrid ? cell.substring(prefix.end()) : cell);
        } catch (ParseException | IllegalArgumentException e) {
            throw new FenceFileException(
                    "record " + number + " has no valid WKT: " + e.getMessage(),
                    "a spreadsheet may have cut a long cell; `geometryColumn` names another column");
        }
    }
}
