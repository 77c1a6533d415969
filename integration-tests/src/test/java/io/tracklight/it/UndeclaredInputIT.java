package io.tracklight.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.it.faults.Fleet;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** JSON and bytes for which the model declares no fields. */
class UndeclaredInputIT {
    private static final String JSON = "\"reader\": {\"className\": \"JsonFormatter\"}";

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    private String model(String receiverKeys, String middle, String formatter) throws IOException {
        tracklight.write("in.streaming", """
                {"stream": {"nodeDic": {
                  "In": {"className": "TextFileReceiver", "directoryPath": "inbox", %s},
                  "Middle": {%s, "prevNodes": ["In"], "parallelism": 2},
                  "Out": {"className": "ConsoleSender", "formatter": {"className": "%s"}, "prevNodes": ["Middle"]}}}}
                """.formatted(receiverKeys, middle, formatter));
        return "in.streaming";
    }

    private static String filter(String expression) {
        return "\"className\": \"FeatureFilter\", \"filter\": \"" + expression + "\"";
    }

    @Test
    void jsonPassesThroughWholeAndIsTypedAtRunTime() throws IOException {
        String hot = "{\"id\":9007199254740993,\"t\":31.5,\"tags\":[\"a\",null],\"none\":null,\"at\":{\"room\":\"北\"}}";
        tracklight.write("inbox/a.json", hot + "\n{\"t\":12}\n{}\n");

        Command run =
                tracklight.run("run", model(JSON, filter("[t] > 30 && [at.room] = '北'"), "JsonFormatter"), "--once");

        assertThat(run.exitsWith(0).lines()).containsExactly(hot);
    }

    @Test
    void undeclaredMembersCanBeTheIdPositionAndTimeOfAGeofence() throws IOException {
        tracklight.write("fences.geojson", Fleet.fences());
        tracklight.write(
                "inbox/a.json", "{\"lon\":0.5,\"bus\":7,\"lat\":0.5,\"ts\":1700000000,\"geoStatus\":\"theirs\"}\n");
        String receiver = JSON
                + ", \"metadata\": {\"idFieldName\": \"bus\", \"xFieldName\": \"lon\", \"yFieldName\": \"lat\", \"timeFieldName\": \"ts\"}";
        String fence = "\"className\": \"GeoTaggerMapper\", \"fenceID\": \"code\", \"fenceNameFieldName\": \"\","
                + " \"connection\": {\"type\": \"geojson\", \"info\": [{\"server\": \"fences.geojson\"}]}";

        Command run = tracklight.run("run", model(receiver, fence, "GeoJsonFormatter"), "--once");

        assertThat(run.exitsWith(0).lines())
                .containsExactly(
                        "{\"type\":\"Feature\",\"properties\":{\"bus\":7,\"geoWithin\":true,\"geoStatus\":\"ENTER\","
                                + "\"geoFenceId\":\"zone-0\",\"lon\":0.5,\"lat\":0.5,\"ts\":1700000000},"
                                + "\"geometry\":{\"type\":\"Point\",\"coordinates\":[0.5,0.5]}}");
    }

    @Test
    void aFeaturesPropertiesPassThrough() throws IOException {
        String feature =
                "{\"type\":\"Feature\",\"properties\":{\"mag\":1.2},\"geometry\":{\"type\":\"Point\",\"coordinates\":[1,2]}}";
        tracklight.write("inbox/a.json", feature);
        String reader = "\"reader\": {\"className\": \"GeoJsonFormatter\"}";

        Command run = tracklight.run("run", model(reader, filter("[mag] EXISTS"), "GeoJsonFormatter"), "--once");

        assertThat(run.exitsWith(0).lines()).containsExactly(feature);
    }

    @Test
    void aWatchedFileIsOneBinaryMessageOnceItIsLeftAlone() throws IOException {
        tracklight.write("inbox/picture", "a\nb");
        String reader = "\"reader\": {\"className\": \"BinaryFormatter\"}";

        Command run = tracklight.start("run", model(reader, filter("true"), "JsonFormatter"));

        assertThat(run.awaitThat(command -> command.out().endsWith("\n")).lines())
                .containsExactly("{\"data\":\"YQpi\"}");
    }
}
