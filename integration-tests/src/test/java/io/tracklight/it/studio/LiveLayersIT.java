package io.tracklight.it.studio;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.microsoft.playwright.Page;
import io.tracklight.it.Command;
import io.tracklight.it.Machine;
import io.tracklight.it.Tracklight;
import io.tracklight.testkit.Prerequisite;
import io.tracklight.testkit.net.WebServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Models feed a studio, and other people's clients read it. */
class LiveLayersIT {
    private static final Path ICLIENT = Tracklight.ROOT.resolve("target/iclient/package/dist/iclient-leaflet.min.js");
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Three buses. The first leaves the box from 10, 50 to 11, 51, the second comes into it, the third stays inside. */
    private static final String BUSES = """
            1,10.5,50.5,30,2024-05-01 10:00:00
            2,9.5,50.5,40,2024-05-01 10:00:00
            3,10.1,50.1,5,2024-05-01 10:00:00
            1,11.5,50.5,35,2024-05-01 10:01:00
            2,10.25,50.5,45,2024-05-01 10:01:00
            """;

    private static final String RECEIVER = """
            "In": {"className": "com.supermap.bdt.streaming.receiver.SingleTextFileReceiver", "filePath": "buses.csv",
              "reader": {"className": "com.supermap.bdt.streaming.formatter.CSVFormatter"}, "nextNodes": ["Next"],
              "metadata": {"epsg": 4326, "featureType": "POINT", "dateTimeFormat": "yyyy-MM-dd HH:mm:ss", %s
                "fieldInfos": [{"name": "%s", "source": "0", "nType": "INT32"},
                  {"name": "X", "source": "1", "nType": "DOUBLE"}, {"name": "Y", "source": "2", "nType": "DOUBLE"},
                  {"name": "speed", "source": "3", "nType": "INT32"}, {"name": "at", "source": "4", "nType": "DATETIME"}]}}""";

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @RegisterExtension
    final Browser browser = new Browser();

    private RunningStudio studio;

    @BeforeEach
    void start() throws IOException {
        tracklight.write("buses.csv", BUSES);
        studio = RunningStudio.start(tracklight);
    }

    private String model(String... nodes) throws IOException {
        tracklight.write(
                "buses.streaming",
                "{\"version\": 9000, \"sparkParameter\": {\"interval\": 200}, \"stream\": {\"nodeDic\": {"
                        + String.join(",", nodes) + "}}}");
        return "buses.streaming";
    }

    private JsonNode get(String path) throws IOException {
        try (InputStream in = URI.create(studio.address() + path + "?token=" + studio.token())
                .toURL()
                .openStream()) {
            return JSON.readTree(in);
        }
    }

    @Test
    void whatAnIServerModelBroadcastsReachesSuperMapsClientAndGdal() throws Exception {
        Prerequisite.require("gdal-bin", Machine.succeeds("ogrinfo", "--version"));
        Prerequisite.require("@supermap/iclient-leaflet, which .ci/run fetches", Files.exists(ICLIENT));
        String service = studio.address().replace("http", "ws") + "/iserver/services/buses/dataflow";
        String token = get("/api/access").get("read").asText();
        String model = model(RECEIVER.formatted("", "id"), """
                "Next": {"className": "com.supermap.bdt.streaming.sender.WebSocketClientSender",
                  "path": "%s/broadcast?token=iServersOwn",
                  "formatter": {"className": "com.supermap.bdt.streaming.formatter.GeoJsonFormatter"}}""".formatted(service));

        try (WebServer site = new WebServer(request -> WebServer.answer(
                request, 200, "<div id=map style='height:400px'></div><p id=log>", "Content-Type", "text/html"))) {
            Page page = browser.open(site.url());
            page.addScriptTag(new Page.AddScriptTagOptions().setUrl(studio.address() + "/lib/leaflet/dist/leaflet.js"));
            page.addScriptTag(new Page.AddScriptTagOptions().setPath(ICLIENT));
            page.evaluate("""
                    ([service, token]) => {
                      L.supermap.SecurityManager.registerToken(service, token);
                      const geometry = {type: "Polygon", coordinates: [[[10, 50], [11, 50], [11, 51], [10, 51], [10, 50]]]};
                      window.layer = new L.supermap.DataFlowLayer(service, {geometry, excludeField: ["X", "Y", "at"], style: () => ({})});
                      layer.on("setfilterparamsucceeded", () => log.append("filtered;"));
                      layer.on("dataupdated", event => log.append(JSON.stringify(event.data.properties)));
                      layer.addTo(L.map("map").setView([50, 10], 7));
                    }""", List.of(service, token));
            assertThat(page.locator("#log")).hasText("filtered;");

            tracklight.run("run", model, "--once").exitsWith(0);

            assertThat(page.locator("#log")).containsText("{\"id\":2,\"speed\":45}");
            assertThat(page.locator("#log")).containsText("{\"id\":3,\"speed\":5}");
            assertThat(page.locator("#log")).not().containsText("35");
            page.evaluate("void layer.setGeometry(null)");
            page.waitForFunction(
                    "layer.getLayers()[0].getLayers().map(bus => bus.getLatLng().lng).sort() == '10.1,10.25,11.5'");
        }

        Command ogrinfo = tracklight
                .startProgram(
                        "ogrinfo",
                        "-ro",
                        "-oo",
                        "PAGE_SIZE=1",
                        "--debug",
                        "HTTP",
                        "OAPIF:" + studio.address() + "/ogc",
                        "buses",
                        "-spat",
                        "10",
                        "50",
                        "11",
                        "51",
                        "-where",
                        "speed > 10")
                .awaitExit()
                .exitsWith(0);
        assertThat(ogrinfo.out())
                .contains("Feature Count: 1", "speed (Integer) = 45")
                .containsOnlyOnce("POINT (")
                .contains("POINT (10.25 50.5)");
        assertThat(ogrinfo.err())
                .as("the studio does the filtering")
                .contains("bbox=10,50,11,51&filter=speed%20%3E%2010");
    }

    @Test
    void dashboardSenderBringsFieldsCrsTimesEventsAndFencesAsTheyChange() throws Exception {
        String zone = """
                {"type": "FeatureCollection", "features": [{"type": "Feature", "properties": {"code": "A", "name": "%s"},
                  "geometry": {"type": "Polygon", "coordinates": [[[10, 50], [11, 50], [11, 51], [10, 51], [10, 50]]]}}]}""";
        tracklight.write("zones.geojson", zone.formatted("Depot"));
        String model =
                model(RECEIVER.formatted("\"idFieldName\": \"bus\", \"timeFieldName\": \"at\",", "bus"), """
                "Next": {"className": "GeoTaggerMapper", "fenceID": "code", "fenceName": "name", "reloadEvery": "200ms",
                  "connection": {"type": "geojson", "info": [{"server": "zones.geojson"}]},
                  "statusValues": {"EXIT": "out"}, "nextNodes": ["Project"]},
                "Project": {"className": "ProjectMapper", "epsg": 3857, "nextNodes": ["buses"]},
                "buses": {"className": "DashboardSender", "url": "%s"}""".formatted(
                                studio.address()));

        tracklight.start("run", model);

        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() ->
                        get("/api/layers/buses/history/extent").get("count").asInt() == 5);
        JsonNode layer = get("/api/layers/buses");
        assertThat(layer.get("idProperty").asText()).isEqualTo("bus");
        assertThat(layer.get("epsg").asInt()).isEqualTo(3857);
        assertThat(layer.get("fields").toString()).contains("{\"name\":\"at\",\"type\":\"DATETIME\"}");
        JsonNode bus = get("/ogc/collections/buses/items/1");
        assertThat(bus.at("/time/timestamp").asText()).isEqualTo("2024-05-01T10:01:00Z");
        assertThat(bus.at("/geometry/coordinates/0").asDouble()).isCloseTo(11.5, within(1e-9));
        assertThat(get("/api/layers/buses/events").valueStream().map(event -> Stream.of("id", "status", "fence")
                        .map(key -> event.get(key).asText())
                        .collect(Collectors.joining(" "))))
                .containsExactly("2 ENTER Depot", "1 EXIT Depot", "3 ENTER Depot", "1 ENTER Depot");

        tracklight.write("zones.geojson", zone.formatted("New depot"));
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(get("/api/layers/buses/fences").findValuesAsText("name"))
                        .containsExactly("New depot"));
    }
}
