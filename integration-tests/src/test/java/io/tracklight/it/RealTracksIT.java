package io.tracklight.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.testkit.SharedData;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Real tracks against real fences give the events that GEOS gives. */
class RealTracksIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String MODEL = """
            {"tracklight": {"deadLetters": "${NAME}.jsonl"}, "stream": {"nodeDic": {
              "Track": {
                "className": "SingleTextFileReceiver", "filePath": "${TRACK}", "reader": {"className": "${FORMAT}"},
                "metadata": {"epsg": 4326, "featureType": "POINT", "idFieldName": "id", "fieldInfos": [%s]},
                "nextNodes": ["Fences"]},
              "Fences": {
                "className": "GeoTaggerMapper", "parallelism": "${TASKS}",
                "connection": {"type": "${FENCE_TYPE}", "info": [{"server": "${FENCES}"}]},
                "fenceID": "${FENCE_ID}", "fenceName": "${FENCE_ID}", "statuses": ["ENTER", "EXIT"],
                "nextNodes": ["Events"]},
              "Events": {"className": "ConsoleSender", "formatter": {"className": "GeoJsonFormatter"}}
            }}}
            """;
    private static final Map<String, String> FORMATS =
            Map.of("csv", "CSVFormatter", "jsonl", "JsonFormatter", "geojson", "GeoJsonFormatter");
    private static final Map<String, String> FENCE_TYPES =
            Map.of("geojson", "geojson", "shp", "shapefile", "gpkg", "geopackage");

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    /** The position stands for the row, which the output does not number. */
    private record Event(double x, double y, String fence, String status) {}

    @TestFactory
    Stream<DynamicTest> eachObjectGetsExactlyItsEventsInOrder() throws IOException {
        return JSON.readTree(SharedData.path("data/expected/totals.json").toFile())
                .valueStream()
                .flatMap(pair -> Stream.of(1, 4)
                        .map(tasks -> DynamicTest.dynamicTest(
                                pair.get("name").asText() + " at parallelism " + tasks, () -> check(pair, tasks))));
    }

    private void check(JsonNode pair, int tasks) throws IOException {
        String name = pair.get("name").asText() + "-" + tasks;
        Path track = SharedData.path("data/" + pair.get("track").asText());
        Path fences = SharedData.path("data/" + pair.get("fences").asText());
        tracklight.write("model.streaming", MODEL.formatted(fields(pair, track)));
        tracklight
                .environment()
                .putAll(Map.of(
                        "NAME", name,
                        "TRACK", track.toString(),
                        "FORMAT", FORMATS.get(extension(track)),
                        "TASKS", String.valueOf(tasks),
                        "FENCES", fences.toString(),
                        "FENCE_TYPE", FENCE_TYPES.get(extension(fences)),
                        "FENCE_ID", pair.get("fenceId").asText("SmID")));

        Command run = tracklight.run("run", "model.streaming", "--once").exitsWith(0);

        assertThat(written(run)).as(name).isEqualTo(expected(pair, track));
        Path deadLetters = tracklight.folder().resolve(name + ".jsonl");
        int rejected = pair.get("rejected").asInt();
        assertThat(Files.exists(deadLetters) ? Files.readAllLines(deadLetters) : List.<String>of())
                .hasSize(rejected);
        assertThat(run.err())
                .contains(String.format(
                        Locale.ROOT,
                        "%,d read, %,d written, %,d rejected",
                        pair.get("rows").asInt(),
                        pair.get("enters").asInt() + pair.get("exits").asInt(),
                        rejected));
    }

    private static String fields(JsonNode pair, Path track) {
        String id = field("id", pair, "TEXT");
        return extension(track).equals("geojson")
                ? id
                : String.join(", ", id, field("x", pair, "DOUBLE"), field("y", pair, "DOUBLE"));
    }

    private static String field(String name, JsonNode pair, String type) {
        return "{\"name\": \"%s\", \"source\": %s, \"nType\": \"%s\"}".formatted(name, pair.get(name), type);
    }

    private static Map<String, List<Event>> written(Command run) throws IOException {
        Map<String, List<Event>> events = new TreeMap<>();
        for (String line : run.lines()) {
            JsonNode feature = JSON.readTree(line);
            events.computeIfAbsent(feature.at("/properties/id").asText(), id -> new ArrayList<>())
                    .add(new Event(
                            feature.at("/geometry/coordinates/0").asDouble(),
                            feature.at("/geometry/coordinates/1").asDouble(),
                            feature.at("/properties/geoFenceId").asText(),
                            feature.at("/properties/geoStatus").asText()));
        }
        return events;
    }

    private static Map<String, List<Event>> expected(JsonNode pair, Path track) throws IOException {
        List<List<String>> positions =
                positions(track, pair.get("x").asText(), pair.get("y").asText());
        Map<String, List<Event>> events = new TreeMap<>();
        for (CSVRecord event : csv(SharedData.path("data/" + pair.get("events").asText()))) {
            List<String> position = positions.get(Integer.parseInt(event.get("row")) - 1);
            events.computeIfAbsent(event.get("id"), id -> new ArrayList<>())
                    .add(new Event(
                            Double.parseDouble(position.get(0)),
                            Double.parseDouble(position.get(1)),
                            event.get("fence"),
                            event.get("status")));
        }
        return events;
    }

    private static List<List<String>> positions(Path track, String x, String y) throws IOException {
        return switch (extension(track)) {
            case "csv" ->
                csv(track).stream().map(row -> List.of(row.get(x), row.get(y))).toList();
            case "jsonl" ->
                JSON.readerFor(JsonNode.class).<JsonNode>readValues(track.toFile()).readAll().stream()
                        .map(row -> List.of(row.get(x).asText(), row.get(y).asText()))
                        .toList();
            default ->
                JSON.readTree(track.toFile())
                        .get("features")
                        .valueStream()
                        .map(feature -> feature.at("/geometry/coordinates"))
                        .map(point ->
                                List.of(point.get(0).asText(), point.get(1).asText()))
                        .toList();
        };
    }

    private static List<CSVRecord> csv(Path file) throws IOException {
        CSVFormat withHeader = CSVFormat.DEFAULT.builder().setHeader().get();
        try (CSVParser parser = CSVParser.parse(file, StandardCharsets.UTF_8, withHeader)) {
            return parser.getRecords();
        }
    }

    private static String extension(Path file) {
        String name = file.getFileName().toString();
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
