package io.tracklight.it.cluster;

import static io.tracklight.it.cluster.StormCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.it.Tracklight;
import io.tracklight.it.faults.Fleet;
import io.tracklight.state.StateFolder;
import io.tracklight.testkit.SharedData;
import io.tracklight.testkit.kafka.KafkaBroker;
import io.tracklight.testkit.storm.StormDaemons;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.TopologyPageInfo;
import org.junit.jupiter.api.Test;

class ClusterIT extends OnCluster {
    private static final int METRICS = 9400;
    private static final String SECRET = "correct-horse-battery";

    @Test
    void aPackageRunsWithoutItsHundredMegabytesOfFencesAndShowsInStormUiAndPrometheus() throws Exception {
        writeLargeFences(tracklight.write("围栏.geojson", ""));
        tracklight.write("track.csv", "bus-1,0,0.5,0.5,20\nbus-2,1,0.5,0.5,fast\nbus-1,2,39.5,49.5,20\n");
        tracklight.write(
                "depot.streaming",
                Fleet.model(
                                "\"className\": \"SingleTextFileReceiver\", \"filePath\": \"${DATA}/track.csv\"",
                                Map.of("Log", Fleet.fileSender("${DATA}/out.jsonl"), "Absent", """
                                        "className": "KafkaSender", "servers": "127.0.0.1:1", "topic": "events",
                                        "whenDown": "skip", "properties": {"ssl.key.password": "${PASSWORD}"}"""),
                                "\"workers\": 2, \"metricsPort\": " + METRICS)
                        .replace("fences.geojson", "围栏.geojson"));
        tracklight.run("package", "depot.streaming", "-o", "depot.jar").exitsWith(0);
        Files.delete(here("围栏.geojson"));
        Files.delete(here("depot.streaming"));

        tracklight.environment().putAll(Map.of("PASSWORD", SECRET, "LC_ALL", "C.UTF-8"));
        String[] stormJar = cluster.stormJar(
                here("depot.jar"),
                "night-shift",
                "--set=DATA=" + tracklight.folder(),
                "--set=TASKS=2",
                "--checkpoint-dir=" + here("state"),
                "--bind=127.0.0.1");
        tracklight.startProgram(StormDaemons.JAVA, stormJar).exitsWith(0);

        eventually()
                .until(() -> tracklight.linesOf("out.jsonl").stream().distinct().count() == 3);
        assertThat(events(tracklight.linesOf("out.jsonl"), "id"))
                .containsExactly("bus-1,0-0,ENTER", "bus-1,0-0,EXIT", "bus-1,39-49,ENTER");
        assertThat(cluster.slotsOf("night-shift", "Fence")).containsExactlyInAnyOrderElementsOf(StormDaemons.SLOTS);
        assertThat(Tracklight.filesIn(here("state")))
                .anyMatch(file -> file.matches("night-shift\\.rejected\\.worker-\\d+\\.jsonl"));
        assertStormUiShowsTheModel(cluster.idOf("night-shift"));

        eventually().ignoreExceptions().untilAsserted(() -> {
            Scrape both = Scrape.of(METRICS, METRICS + 1);
            assertThat(both.sum("tracklight_records_rejected_total", "Feed")).isPositive();
            assertThat(both.sum("tracklight_state_entries", "Fence")).isEqualTo(1);
            assertThat(both.sum("tracklight_checkpoint_age_seconds", "Feed")).isPositive();
        });
        assertThat(Tracklight.filesIn(cluster.localFolder())).noneMatch(file -> file.endsWith(".geojson"));
    }

    /** The calls are those that Storm UI's pages make. */
    private void assertStormUiShowsTheModel(String id) throws Exception {
        StormTopology graph = cluster.nimbus().getUserTopology(id);
        Map<String, List<String>> inputs = new HashMap<>();
        graph.get_bolts()
                .forEach((name, bolt) -> inputs.put(
                        name,
                        bolt.get_common().get_inputs().keySet().stream()
                                .map(GlobalStreamId::get_componentId)
                                .toList()));
        assertThat(graph.get_spouts()).containsOnlyKeys("Feed");
        assertThat(inputs)
                .isEqualTo(Map.of(
                        "Moving", List.of("Feed"),
                        "Fence", List.of("Moving"),
                        "Log", List.of("Fence"),
                        "Absent", List.of("Fence")));

        eventually().ignoreExceptions().untilAsserted(() -> {
            TopologyPageInfo page = cluster.nimbus().getTopologyPageInfo(id, ":all-time", false);
            assertThat(page.get_id_to_bolt_agg_stats()).containsOnlyKeys(inputs.keySet());
            assertThat(page.get_id_to_bolt_agg_stats()
                            .get("Fence")
                            .get_common_stats()
                            .get_acked())
                    .isPositive();
            assertThat(page.get_id_to_bolt_agg_stats()
                            .get("Absent")
                            .get_last_error()
                            .get_error())
                    .contains("127.0.0.1:1");
            assertThat(page.toString()).doesNotContain(SECRET, "GeoTaggerMapper");
        });
        assertThat(cluster.nimbus()
                        .getComponentPageInfo(id, "Fence", ":all-time", false)
                        .get_errors())
                .isNullOrEmpty();
        assertThat(cluster.nimbus().getTopologyConf(id)).doesNotContain(SECRET, "GeoTaggerMapper");
    }

    /** 2,000 circles, one in each square degree. */
    private static void writeLargeFences(Path file) throws IOException {
        int corners = 1400;
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("{\"type\": \"FeatureCollection\", \"features\": [");
            for (int fence = 0; fence < 2000; fence++) {
                int west = fence % 40;
                int south = fence / 40;
                out.write((fence == 0 ? "" : ",\n") + "{\"type\": \"Feature\", \"properties\": {\"code\": \"" + west
                        + "-" + south + "\"}, \"geometry\": {\"type\": \"Polygon\", \"coordinates\": [[");
                for (int corner = 0; corner <= corners; corner++) {
                    double angle = 2 * Math.PI * (corner % corners) / corners;
                    out.write((corner == 0 ? "[" : ",[") + (west + 0.5 + 0.4 * Math.cos(angle)) + ","
                            + (south + 0.5 + 0.4 * Math.sin(angle)) + "]");
                }
                out.write("]]}}");
            }
            out.write("]}");
        }
        assertThat(Files.size(file)).isGreaterThan(100_000_000);
    }

    /** First deliveries, as {@code id,fence,status}. */
    private static List<String> events(List<String> features, String id) throws IOException {
        ObjectMapper json = new ObjectMapper();
        List<String> events = new ArrayList<>();
        for (String feature : features.stream().distinct().toList()) {
            JsonNode fields = json.readTree(feature).get("properties");
            events.add(fields.get(id).asText() + "," + fields.get("geoFenceId").asText() + ","
                    + fields.get("geoStatus").asText());
        }
        return events;
    }

    @Test
    void kafkaToKafkaGivesTheEventsOfARealTrackThoughTheModelIsReplacedHalfway() throws Exception {
        List<String> track = Files.readAllLines(SharedData.path("data/tracks/ais_new_york_2020-06-30.csv"));
        List<String> expected = Files.readAllLines(SharedData.path("data/expected/ais_taxi_zones.csv"));
        int half = track.size() / 2;
        long inFirstHalf = expected.stream()
                .skip(1)
                .filter(event -> Integer.parseInt(event.split(",")[0]) < half)
                .count();
        try (KafkaBroker broker = new KafkaBroker(Files.createDirectory(here("kafka")))) {
            broker.createTopic("ships", 1, Map.of());
            broker.createTopic("events", 2, Map.of());
            String model =
                    """
                    {"tracklight": {"workers": 2}, "sparkParameter": {"interval": 600000}, "stream": {"nodeDic": {
                      "Ships": {"className": "KafkaReceiver", "servers": "%1$s", "topics": ["ships"], "offset": "earliest",
                        "reader": {"className": "CSVFormatter"}, "metadata": {"idFieldName": "mmsi", "fieldInfos": [
                          {"name": "x", "source": "1", "nType": "DOUBLE"}, {"name": "y", "source": "2", "nType": "DOUBLE"},
                          {"name": "mmsi", "source": "3", "nType": "TEXT"}]}},
                      "Zones": {"className": "GeoTaggerMapper", "prevNodes": ["Ships"], "parallelism": "${TASKS:-2}",
                        "connection": {"type": "shapefile", "info": [{"server": "%2$s"}]}, "fenceID": "LocationID",
                        "fenceName": "zone", "statuses": ["ENTER", "EXIT"], "eventIdFieldName": "event"},
                      "Events": {"className": "KafkaSender", "prevNodes": ["Zones"], "servers": "%1$s", "topic": "events",
                        "parallelism": 2}}}}
                    """.formatted(broker.servers(), SharedData.path("data/fences/nyc_taxi_zones/taxi_zones.shp"));
            tracklight.write("harbour.streaming", model);
            broker.produce("ships", 0, track.subList(1, half));
            submit("harbour.streaming").exitsWith(0);
            eventually().until(() -> broker.messages("events").size() >= inFirstHalf);
            String first = cluster.idOf("harbour");

            assertThat(submit("harbour.streaming").exitsWith(1).err())
                    .contains("`harbour` is running already", "--replace");
            assertThat(submit("harbour.streaming", "--replace", "--set", "TASKS=many")
                            .exitsWith(1)
                            .err())
                    .contains("parallelism");
            tracklight.write("renamed.streaming", model.replace("Zones", "Areas"));
            assertThat(submit("renamed.streaming", "--name", "harbour", "--replace")
                            .exitsWith(1)
                            .err())
                    .contains("renamed `Areas`");
            assertThat(cluster.nimbus().getTopologySummary(first).get_status()).isEqualTo("ACTIVE");

            assertThat(submit("harbour.streaming", "--replace", "--set", "TASKS=3")
                            .exitsWith(0)
                            .err())
                    .doesNotContain("no last checkpoint");
            assertThat(tracklight
                            .run("state", "harbour.streaming", "--checkpoint-dir", "state")
                            .out())
                    .contains(String.valueOf(half - 1));
            broker.produce("ships", 0, track.subList(half, track.size()));

            List<String> wanted = byShip(expected.stream().skip(1).map(event -> event.split(",", 2)[1]));
            eventually().untilAsserted(() -> {
                List<String> messages = broker.messages("events").stream()
                        .map(ConsumerRecord::value)
                        .toList();
                assertThat(byShip(events(messages, "mmsi").stream())).isEqualTo(wanted);
            });
            assertThat(cluster.idOf("harbour")).isNotEqualTo(first);
            assertThat(cluster.slotsOf("harbour", "Zones")).hasSize(3).containsAll(StormDaemons.SLOTS);
        }
    }

    /** Keeps the order of each ship's events. */
    private static List<String> byShip(Stream<String> events) {
        return events.sorted(Comparator.comparing(event -> event.split(",")[0])).toList();
    }

    @Test
    void everyFieldTypeCrossesWorkersUnchangedAndThenAPluginAndAScriptStartOverInItsPlace() throws Exception {
        Map<String, String> values = Map.ofEntries(
                Map.entry("BOOLEAN", "true"),
                Map.entry("BYTE", "255"),
                Map.entry("INT16", "-32768"),
                Map.entry("INT32", "2147483647"),
                Map.entry("INT64", "9007199254740993"),
                Map.entry("SINGLE", "0.1"),
                Map.entry("DOUBLE", "-1.0e-300"),
                Map.entry("DATETIME", "\"2020-06-30T00:00:00.000001Z\""),
                Map.entry("TEXT", "\"港 🚢 \\\"\\n\""),
                Map.entry("LONGBINARY", "\"AP8Q\""),
                Map.entry("GEOMETRY", "\"LINESTRING (0 0, 1.5 2)\""),
                Map.entry("ARRAY", "[1, \"two\", null, [3.5]]"),
                Map.entry("STRUCT", "{\"a\": {\"b\": false}}"),
                Map.entry("ANY", "{\"any\": [1]}"));
        StringBuilder fields = new StringBuilder();
        StringBuilder members = new StringBuilder();
        values.forEach((type, value) -> {
            fields.append(", {\"name\": \"f%1$s\", \"source\": \"f%1$s\", \"nType\": \"%1$s\"}".formatted(type));
            members.append(", \"f%s\": %s".formatted(type, value));
        });
        Files.write(
                here("in.jsonl"),
                IntStream.range(0, 100)
                        .mapToObj(id -> "{\"id\": " + id + (id % 3 == 0 ? "" : members) + "}")
                        .toList());
        tracklight.write("types.streaming", """
                {"tracklight": {"workers": 2, "stormConfig": {"topology.testing.always.try.serialize": true}},
                 "stream": {"nodeDic": {
                  "In": {"className": "SingleTextFileReceiver", "filePath": "%1$s/in.jsonl",
                    "reader": {"className": "JsonFormatter"}, "metadata": {"idFieldName": "id", "featureType": "TABULAR",
                      "fieldInfos": [{"name": "id", "source": "id", "nType": "INT32"}%2$s]}},
                  "All": {"className": "FeatureFilter", "prevNodes": ["In"], "filter": "[id] >= 0", "parallelism": 2},
                  "Out": {"className": "FileSender", "prevNodes": ["All"], "filePath": "%1$s/${OUT}",
                    "formatter": {"className": "JsonFormatter"}}}}}
                """.formatted(tracklight.folder(), fields));
        tracklight
                .run("run", "types.streaming", "--once", "--set", "OUT=local.jsonl")
                .exitsWith(0);
        assertThat(tracklight.linesOf("local.jsonl")).hasSize(100);

        submit("types.streaming", "--set", "OUT=cluster.jsonl").exitsWith(0);

        eventually().untilAsserted(() -> assertThat(tracklight.linesOf("cluster.jsonl"))
                .hasSameElementsAs(tracklight.linesOf("local.jsonl")));
        assertThat(cluster.slotsOf("types", "All")).containsExactlyInAnyOrderElementsOf(StormDaemons.SLOTS);

        tracklight.write("drop/a.csv", "bus-7,3\n");
        tracklight.write("other.streaming", """
                {"stream": {"nodeDic": {
                  "In": {"className": "CamelReceiver", "uri": "file:%1$s/drop?initialDelay=0",
                    "reader": {"className": "CSVFormatter"}, "metadata": {"featureType": "TABULAR",
                      "fieldInfos": [{"name": "id", "source": "0", "nType": "TEXT"},
                        {"name": "doors", "source": "1", "nType": "INT32"}]}},
                  "Script": {"className": "ScriptMapper", "prevNodes": ["In"], "script": ["return {seats: 20 * record.doors};"],
                    "outputFields": [{"name": "seats", "nType": "INT32"}]},
                  "Out": {"className": "FileSender", "prevNodes": ["Script"], "filePath": "%1$s/scripted.csv",
                    "formatter": {"className": "CSVFormatter"}}}}}
                """.formatted(tracklight.folder()));
        eventually().until(() -> Files.exists(here("state/types").resolve(StateFolder.EVER_COMMITTED)));
        assertThat(submit("other.streaming", "--name=types", "--plugin=camel", "--replace")
                        .exitsWith(1)
                        .err())
                .contains("--fresh");
        submit("other.streaming", "--name=types", "--plugin=camel", "--replace", "--fresh")
                .exitsWith(0);
        eventually().untilAsserted(() -> assertThat(tracklight.linesOf("scripted.csv"))
                .containsOnly("bus-7,3,60"));
        assertThat(here("state/types").toFile().list())
                .filteredOn(name -> name.startsWith("set-aside-"))
                .hasSize(1);
        assertThat(Files.readString(here("state/types").resolve(StateFolder.STARTED_OVER)))
                .isEqualTo(cluster.idOf("types"));
    }
}
