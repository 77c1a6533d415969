package io.tracklight.studio.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.data.FieldType;
import io.tracklight.studio.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayersTest {
    private static final long HEAP = 4 << 20;

    @TempDir
    Path folder;

    private Bench bench;

    @BeforeEach
    void open() throws IOException {
        bench = new Bench(folder, HEAP);
    }

    @AfterEach
    void close() throws IOException {
        bench.close();
    }

    @Test
    void aFeatureStaysUntilItHasBeenSilentForTheTimeOut() {
        bench.send("a", "'id':'quiet'");
        bench.send("a", "'id':'busy'");
        bench.pass(599);
        bench.send("a", "'id':'busy'");
        assertThat(bench.features("a")).hasSize(2);
        bench.pass(1);
        assertThat(bench.features("a")).extracting(Feature::id).containsExactly("busy");
    }

    @Test
    void featuresWithNoIdEachStayUntilAnIdPropertyIsSet() throws IOException {
        bench.send("a", "'mmsi':9007199254740993,'n':1");
        bench.send("a", "'mmsi':9007199254740992");
        bench.send("a", "'mmsi':9007199254740993,'n':2");
        assertThat(bench.features("a")).hasSize(3);

        bench.choose("a", "{'idProperty':'mmsi'}");

        assertThat(bench.features("a")).extracting(Feature::id).containsExactly("9007199254740993", "9007199254740992");
        assertThat(Values.of(bench.features("a").get(0), "n"::equals)).containsEntry("n", 2L);
    }

    @Test
    void whatTheUserHasChangedOutranksTheSenderAndOutlastsARestart() throws IOException {
        bench.broadcast("a", "{\"type\":\"Layer\",\"idProperty\":\"bus\",\"fields\":{\"at\":\"DATETIME\"}}");
        bench.choose("a", "{'idProperty':'bus','epsg':3857,'timeoutSeconds':5}");
        bench.broadcast(
                "a", "{\"type\":\"Layer\",\"idProperty\":\"van\",\"epsg\":4326,\"fields\":{\"at\":\"DATETIME\"}}");
        bench.send("a", "'at':'2020-01-01','none':null");
        bench.close();
        open();

        assertThat(bench.summary("a"))
                .extracting(Summary::idProperty, Summary::epsg, Summary::timeoutSeconds, Summary::count)
                .containsExactly("van", 3857, 5, 0);
        assertThat(bench.layers.get("a").fields()).isEqualTo(Map.of("at", FieldType.DATETIME, "none", FieldType.ANY));
    }

    @Test
    void settingsOfAnotherVersionAreRefused() throws IOException {
        Files.writeString(folder.resolve("layers.json"), "{\"version\":2,\"layers\":{}}");
        assertThatThrownBy(() -> new Bench(folder, HEAP)).hasMessageContaining("is not of format version 1");
    }

    @Test
    void aFloodCostsItsOwnLayerItsOldestFeatures() {
        bench.send("quiet", "'id':1");
        for (int id = 0; id < 10_000; id++) {
            bench.send("flood", "'id':" + id + ",'name" + id + "':1");
        }

        Summary flood = bench.summary("flood");
        assertThat(bench.layers.get("flood").weight()).isBetween(HEAP / 5, HEAP / 4);
        assertThat(flood.count() + flood.evicted()).isEqualTo(10_000);
        assertThat(flood.fields()).hasSize(Layer.MOST_FIELDS);
        assertThat(bench.layers.get("flood").find("9999")).isPresent();
        assertThat(bench.features("quiet")).hasSize(1);
    }

    @Test
    void theNumberOfLayersHasALimit() {
        IntStream.range(0, Layers.MOST).forEach(layer -> bench.send("layer " + layer, ""));
        assertThatThrownBy(() -> bench.send("another", "")).hasMessageContaining("200 layers, which is its limit");
    }

    @Test
    void oneBadPositionDoesNotPutTheCrsInDoubt() {
        bench.send("a", "'id':1");
        bench.broadcast("a", Wire.point(181, 91, "'id':2"));
        assertThat(bench.summary("a").needsCrs()).isFalse();
        assertThat(bench.summary("a").bbox()).containsExactly(1.0, 1.0, 1.0, 1.0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            []                                                       | must be a JSON object
            {"type":"Point","coordinates":[1,1]}                     | must be a GeoJSON Feature
            {"type":"Feature","properties":{}} {}                    | with nothing after it
            {"type":"Feature","properties":[]}                       | `properties` must be an object
            {"type":"Feature","properties":{"a":NaN}}                | NaN
            {"type":"Feature","properties":{"a":"\\x"}}              | escape
            {"type":"Feature","properties":{},"time":"noon"}         | `time` must be
            {"type":"Feature","geometry":{"type":"Point"}}           | needs `type` and `coordinates`
            {"type":"Feature","geometry":{"coordinates":[1           | end-of-input
            {"type":"FeatureCollection","features":[1]}              | must hold Features
            {"type":"FeatureCollection"}                             | a list of `features`
            {"type":"Layer","epsg":"x"}                              | `epsg` must be a whole number
            """)
    void aMessageOfNoUseIsCountedWithItsCause(String message, String cause) {
        bench.broadcast("a", message);
        assertThat(bench.summary("a").problem()).contains(cause);
        assertThat(bench.summary("a"))
                .extracting(Summary::rejected, Summary::count)
                .containsExactly(1L, 0);
    }
}
