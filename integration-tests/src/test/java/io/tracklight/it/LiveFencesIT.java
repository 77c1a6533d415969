package io.tracklight.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.tracklight.it.faults.Fleet;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Fences that change under a running model, by each way that they can. */
class LiveFencesIT {
    private static final String BOX = """
            {"type": "Feature", "properties": {"code": "%s"},
             "geometry": {"type": "Polygon", "coordinates": [[[10, 50], [11, 50], [11, 51], [10, 51], [10, 50]]]}}""";
    private static final String NONE = "{\"type\": \"FeatureCollection\", \"features\": []}";

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    /** No periodic checkpoint comes in these tests, so a change has to ask for its own. */
    private void writeModel(String fenceKeys, String moreNodes) throws IOException {
        tracklight.write("track.csv", "");
        tracklight.write("model.streaming", """
                {"sparkParameter": {"checkPointDir": "state", "interval": "1h"}, "stream": {"nodeDic": {%s
                  "Feed": {"className": "SingleTextFileReceiver", "filePath": "track.csv", "nextNodes": ["Fence"], %s},
                  "Fence": {"className": "GeoTaggerMapper", "parallelism": 2, "nextNodes": ["Out"], %s},
                  "Out": {"className": "ConsoleSender", "formatter": {"className": "CSVFormatter"}}}}}
                """.formatted(moreNodes, Fleet.INPUT, fenceKeys));
    }

    private void append(String file, String line) throws IOException {
        Files.writeString(tracklight.folder().resolve(file), line + "\n", StandardOpenOption.APPEND);
    }

    /** Reports a position, and gives its status and fence. */
    private String report(Command run) throws IOException {
        int before = run.lines().size();
        append("track.csv", "bus,1,10.5,50.5,9");
        run.awaitThat(same -> same.lines().size() > before);
        String[] cells = run.lines().get(before).split(",", -1);
        return (cells[6] + " " + cells[7]).strip();
    }

    private static void awaitMessage(Command run, String message) {
        run.awaitThat(same -> same.err().contains(message));
    }

    @Test
    void aFileIsReloadedAndABrokenOneLeavesTheOldFences() throws IOException {
        writeModel("""
                "connection": {"type": "geojson", "info": [{"server": "zones.geojson"}]}, "fenceID": "code", "reloadEvery": 50""", "");
        tracklight.write("zones.geojson", NONE);
        Command run = tracklight.start("run", "model.streaming");
        assertThat(report(run)).isEqualTo("OUTSIDE");

        tracklight.write("zones.geojson", BOX.formatted("A"));
        awaitMessage(run, "1 added, 0 changed, 0 removed");
        assertThat(report(run)).isEqualTo("ENTER A");

        tracklight.write("zones.geojson", BOX.formatted("B").substring(0, 70));
        awaitMessage(run, "the fences stay as they were: cannot read `zones.geojson`");
        assertThat(report(run)).isEqualTo("INSIDE A");

        tracklight.write("zones.geojson", NONE);
        awaitMessage(run, "0 added, 0 changed, 1 removed");
        assertThat(report(run)).isEqualTo("EXIT A");
    }

    @Test
    void recordsWaitForTheFirstFencesOfAUrlAndThenTheStoredOnesServe() throws Exception {
        AtomicReference<String> served = new AtomicReference<>("");
        AtomicInteger requests = new AtomicInteger();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            byte[] body = served.get().getBytes(UTF_8);
            exchange.sendResponseHeaders(body.length == 0 ? 503 : 200, 0);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        try {
            writeModel("""
                    "connection": {"type": "geojson", "info": [{"server": "http://127.0.0.1:%d/zones"}]},
                    "fenceID": "code", "reloadEvery": 50""".formatted(server.getAddress().getPort()), "");
            tracklight.run("check", "model.streaming").exitsWith(0);
            assertThat(requests).hasValue(0);

            append("track.csv", "bus,0,10.5,50.5,9");
            Command first = tracklight.start("run", "model.streaming");
            awaitMessage(first, "records wait, as there are no fences yet");
            served.set(BOX.formatted("A"));
            assertThat(first.awaitThat(run -> !run.lines().isEmpty()).out()).contains("ENTER,A");
            first.signal("TERM").exitsWith(0);

            served.set("");
            Command second = tracklight.start("run", "model.streaming");
            assertThat(report(second)).isEqualTo("INSIDE A");
            served.set(NONE);
            awaitMessage(second, "1 removed");
            assertThat(report(second)).isEqualTo("EXIT A");
            second.signal("TERM").exitsWith(0);
            assertThat(tracklight.temporaryFolder()).isEmptyDirectory();
        } finally {
            server.stop(0);
        }
    }

    @Test
    void anInputEditsFencesAndWhatItHoldsAtTheStartComesFirst() throws IOException {
        writeModel("""
                "fenceInput": {"node": "Edits", "radiusFieldName": "metres", "removeWhen": "[metres] == 0"}""", """
                "Edits": {"className": "SingleTextFileReceiver", "filePath": "edits.csv", "nextNodes": ["Fence"],
                  "reader": {"className": "CSVFormatter"},
                  "metadata": {"idFieldName": "code", "fieldInfos": [
                    {"name": "code", "source": "0", "nType": "TEXT"}, {"name": "x", "source": "1", "nType": "DOUBLE"},
                    {"name": "y", "source": "2", "nType": "DOUBLE"}, {"name": "metres", "source": "3", "nType": "INT32"}]}},""");
        tracklight.write("edits.csv", "depot,10.5,50.5,100\n");
        append("track.csv", "bus,0,10.5,50.5,9");
        Command run = tracklight.start("run", "model.streaming");
        assertThat(run.awaitThat(same -> !same.lines().isEmpty()).out()).contains("ENTER,depot");

        append("edits.csv", "depot,10.5,50.5,0");
        awaitMessage(run, "1 removed");

        assertThat(report(run)).isEqualTo("EXIT depot");
    }
}
