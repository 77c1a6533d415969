package io.tracklight.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.testkit.SharedData;
import io.tracklight.testkit.net.WebServer;
import io.tracklight.testkit.net.WebSocketServer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** iServer's published models, with nothing changed but their addresses. */
class IServerModelsIT {
    private static final Pattern HOST = Pattern.compile("(?<=://)[^/\"]+");

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    private static String model(String name) throws IOException {
        return Files.readString(SharedData.path("format/models/" + name + ".streaming"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"aqi-to-dataflow", "aqi-mobile-rebuilt"})
    void airQualityGoesFromARestServiceToDataFlow(String name) throws Exception {
        List<String> requests = new CopyOnWriteArrayList<>();
        List<String> features = new CopyOnWriteArrayList<>();
        try (WebServer rest = new WebServer(exchange -> {
                    requests.add(exchange.getRequestURI().toString());
                    WebServer.answer(exchange, 200, """
                            {"airQualityList": [
                              {"location": {"x": 12958000.5, "y": 4852000.5}, "positionName": "万寿西宫", "aqi": 57},
                              {"location": {"x": 13522000.5, "y": 3662000.5}, "positionName": "B", "aqi": null}]}""");
                });
                WebSocketServer dataFlow = new WebSocketServer(features::add)) {
            String local = HOST.matcher(model(name))
                    .replaceAll(
                            host -> "127.0.0.1:" + (host.group().endsWith(":8800") ? dataFlow.port() : rest.port()));
            tracklight.write("aqi.streaming", local);

            Command run = tracklight.run("run", "aqi.streaming", "--once").exitsWith(0);

            assertThat(run.err()).contains("2 read, 2 written, 0 rejected").doesNotContain("EXAMPLE-TOKEN");
            assertThat(requests)
                    .singleElement()
                    .asString()
                    .startsWith("/iserver/services/aqi/restjsr/aqi/pm2_5.json?bounds=-113.9");
            assertThat(features).hasSize(2);
            assertThat(features.get(0))
                    .contains(
                            "\"type\":\"Feature\"",
                            "\"positionName\":\"万寿西宫\"",
                            "\"coordinates\":[12958000.5,4852000.5]");
        }
    }

    @Test
    void fileGoesToTheConsole() throws IOException {
        tracklight.write("file.streaming", model("file-to-console"));
        tracklight.write("data/test.json", "{\"lon\": 12958000.5, \"lat\": 4852000.5, \"mbbh\": \"007\"}\n");

        Command run = tracklight.run(
                "run",
                "file.streaming",
                "--once",
                "--map-path",
                "G:\\QQRev=" + tracklight.folder().resolve("data"));

        assertThat(run.exitsWith(0).lines()).containsExactly("12958000.5,4852000.5,007");
    }
}
