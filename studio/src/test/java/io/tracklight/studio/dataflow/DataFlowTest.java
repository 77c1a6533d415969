package io.tracklight.studio.dataflow;

import static io.tracklight.studio.Wire.point;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.tracklight.studio.Wire;
import io.tracklight.studio.WithStudio;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class DataFlowTest extends WithStudio {
    private static final String BOX = "{'type':\"Polygon\",'coordinates':[[[10,50],[11,50],[11,51],[10,51],[10,50]]]}";

    private static String filter(String crs, String excluded, String geometry) {
        return "{'filterParam':{'prjCoordSys':" + crs + ",'excludeField':" + excluded + ",'geometry':" + geometry
                + "}}";
    }

    private Wire subscribe(String layer, String filter) throws Exception {
        Wire wire = Wire.dataFlow(studio, layer, "subscribe").send(filter);
        assertThat(wire.nextJson().has("filterParam")).as("the acknowledgement").isTrue();
        return wire;
    }

    @Test
    void aSubscriberThatCameFirstGetsEveryFeatureAsItWasSent() throws Exception {
        String[] features = {point(1, 2, "'id':9007199254740993,'v':1.10"), point(3, 4, "'id':9007199254740993,'s':'北'")
        };
        try (Wire wire = subscribe("first", filter("null", "null", "null"))) {
            broadcast("first", features);
            assertThat(List.of(wire.next(), wire.next())).containsExactly(features);
        }
    }

    @Test
    void aLateSubscriberWithNoFilterStartsWithTheLatestStates() throws Exception {
        broadcast("late", point(1, 1, "'id':1"), point(2, 2, "'id':2"), point(3, 3, "'id':1"));
        try (Wire wire = Wire.dataFlow(studio, "late", "subscribe")) {
            assertThat(List.of(wire.next(), wire.next())).containsExactly(point(3, 3, "'id':1"), point(2, 2, "'id':2"));
        }
    }

    @Test
    void aFilterPicksAnAreaAndDropsProperties() throws Exception {
        try (Wire wire = subscribe("area", filter("4326", "[\"a%26lt;b\",\"nested\"]", BOX))) {
            broadcast("area", point(9, 50, "'id':1"), point(11, 50.5, "'id':2,'a<b':1,'nested':{'x':[1]},'v':[1.10]"));
            assertThat(wire.next())
                    .isEqualTo(point(11, 50.5, "'id':2,'v':[1.10]").replace("11.0", "11"));
        }
    }

    @Test
    void aChangedFilterBringsWhatStandsInTheNewArea() throws Exception {
        broadcast("moved", point(10.5, 50.5, "'id':'in'"), point(0, 0, "'id':'out'"), point(10.5, 50.5, "'no':'id'"));
        try (Wire wire =
                subscribe("moved", filter("null", "\"none\"", "{'type':\"Feature\",'geometry':" + BOX + "}"))) {
            assertThat(wire.next() + wire.next()).contains("\"in\"", "\"no\"");
            wire.send(filter("null", "null", "null"));
            assertThat(wire.next()).contains("filterParam");
            broadcast("moved", point(0, 0, "'id':'last'"));
            assertThat(wire.next() + wire.next() + wire.next()).containsSubsequence("\"in\"", "\"out\"", "\"last\"");
        }
    }

    @Test
    void featuresComeInTheCrsThatIsAskedFor() throws Exception {
        try (Wire wire = subscribe("crs", filter("{'epsgCode':3857}", "null", "null"))) {
            broadcast("crs", point(180, 0, "'id':1"));
            assertThat(wire.nextJson().at("/geometry/coordinates/0").asDouble()).isCloseTo(20037508.34, within(0.01));
        }
    }

    @Test
    void everyFeatureSuitsSuperMapsClient() throws Exception {
        try (Wire wire = subscribe("suits", filter("null", "null", "null"))) {
            broadcast("suits", point(1, 1, "'note':'filterParam'"), "{'type':'Feature','geometry':null}");
            String marked = wire.next();
            assertThat(marked).doesNotContain("filterParam");
            assertThat(json(marked).at("/properties/note").asText()).isEqualTo("filterParam");
            assertThat(wire.nextJson().get("properties").isObject()).isTrue();
        }
    }

    @Test
    void aBadFilterOrNameEndsTheConnectionWithTheCause() throws Exception {
        try (Wire subscriber = Wire.dataFlow(studio, "bad", "subscribe");
                Wire sender = Wire.dataFlow(studio, "a%3Cb", "broadcast")) {
            assertThat(subscriber.send(filter("'metres'", "null", "null")).ending())
                    .isEqualTo("1007 Bad filter: `prjCoordSys` must be an EPSG code");
            assertThat(sender.send(point(1, 1, "")).ending()).startsWith("1008 A layer's name has up to 100 letters");
        }
    }

    @Test
    void aMessageBeyondTheLimitEndsTheConnection() throws Exception {
        try (Wire sender = Wire.dataFlow(studio, "large", "broadcast")) {
            sender.send(point(1, 1, "'text':'" + "x".repeat(1_000_000) + "'")).awaitRead();
            assertThatThrownBy(() -> {
                        sender.send(point(1, 1, "'text':'" + "x".repeat(1 << 20) + "'"));
                        throw new IOException(sender.ending());
                    })
                    .satisfiesAnyOf(
                            closed -> assertThat(closed).hasMessageStartingWith("1009"),
                            cutShort -> assertThat(cutShort).hasCauseInstanceOf(IOException.class));
        }
        assertThat(caller.get("/api/layers/large").json().get("updates").asInt())
                .isEqualTo(1);
    }

    @Test
    void aLayerMayHaveAChineseName() throws Exception {
        broadcast("%E5%85%AC%E4%BA%A4%201", point(1, 1, "'id':1"));
        assertThat(caller.get("/api/layers").json().findValuesAsText("name")).contains("公交 1");
    }
}
