package io.tracklight.studio;

import static io.tracklight.studio.Wire.at;
import static io.tracklight.studio.Wire.point;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.client.LayerListener;
import io.tracklight.client.LiveFeature;
import io.tracklight.client.Query;
import io.tracklight.client.StudioClient;
import io.tracklight.client.Subscription;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ClientTest extends WithStudio {
    private StudioClient client() {
        return StudioClient.of(studio.address().toString(), studio.tokens().read());
    }

    @Test
    void aQueryReadsEveryPage() throws Exception {
        String features = IntStream.range(0, 5500)
                .mapToObj(n -> point(1, 1, "'n':" + n))
                .collect(Collectors.joining(",", "{'type':'FeatureCollection','features':[", "]}"));
        broadcast("many", features, features);

        assertThat(client().layers()).contains("many");
        assertThat(client().query("many", Query.all().within(0, 0, 2, 2).where("n >= 10")))
                .extracting(LiveFeature::id)
                .doesNotHaveDuplicates()
                .hasSize(2 * 5490);
    }

    @Test
    void aValueStaysAValue() throws Exception {
        broadcast(
                "few",
                at("2024-05-01T10:00:00Z", point(1, 2, "'id':'a b','n':1,'name':'\\\\\\u0027 OR TRUE'")),
                point(1, 1, "'id':2"));

        List<LiveFeature> found =
                client().query("few", Query.all().having("name", "\\' OR TRUE").during(null, Instant.now()));

        assertThat(found)
                .containsExactly(new LiveFeature(
                        "a b",
                        Instant.parse("2024-05-01T10:00:00Z"),
                        Map.of("id", "a b", "n", 1L, "name", "\\' OR TRUE"),
                        "{\"type\":\"Point\",\"coordinates\":[1,2]}",
                        Optional.of(new LiveFeature.Position(1, 2))));
        assertThat(client().find("few", "a b")).contains(found.get(0));
        assertThat(client().find("few", "nobody")).isEmpty();
        assertThatThrownBy(() -> client().query("few", Query.all().where("nme = 1")))
                .hasMessageContaining("no property `nme`");
    }

    @Test
    void aListenerHearsEveryUpdateAndStartsAgainAfterAFailure() throws Exception {
        BlockingQueue<String> heard = new LinkedBlockingQueue<>();
        Callable<String> next = () -> heard.poll(60, TimeUnit.SECONDS);
        LayerListener listener = new LayerListener() {
            @Override
            public void onFeature(LiveFeature feature) {
                heard.add("n=" + feature.properties().get("n"));
            }

            @Override
            public void onReset() {
                heard.add("reset");
            }

            @Override
            public void onRemoved(String id) {
                throw new IllegalStateException("removed " + id);
            }

            @Override
            public void onError(Exception error) {
                heard.add(error.getMessage());
            }
        };
        broadcast("heard", point(1, 1, "'id':'a','n':0"));

        try (Subscription subscription = client().listen("heard", listener)) {
            assertThat(List.of(next.call(), next.call())).containsExactly("reset", "n=0");
            broadcast("heard", point(1, 1, "'id':'a','n':1"), point(1, 1, "'id':'a','n':2"));
            assertThat(List.of(next.call(), next.call())).containsExactly("n=1", "n=2");
            owner().send("PUT", "/api/layers/heard/settings", "{\"timeoutSeconds\":1}");
            assertThat(List.of(next.call(), next.call())).containsExactly("removed a", "reset");
        }
    }
}
