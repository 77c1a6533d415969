package io.tracklight.studio.live;

import static io.tracklight.studio.Wire.at;
import static io.tracklight.studio.Wire.point;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tracklight.studio.Wire;
import io.tracklight.studio.WithStudio;
import org.junit.jupiter.api.Test;

class LayerApiTest extends WithStudio {
    @Test
    void aLayerAppearsAtItsFirstBroadcast() throws Exception {
        assertThat(caller.get("/api/layers/buses").status()).isEqualTo(404);
        broadcast("buses", point(1, 2, "'id':'a','speed':1"), point(3, 4, "'id':'b','speed':1.5"), "nonsense");

        JsonNode layer = caller.get("/api/layers/buses").json();
        assertThat(layer.get("count").asInt()).isEqualTo(2);
        assertThat(layer.get("bbox")).isEqualTo(json("[1.0,2.0,3.0,4.0]"));
        assertThat(layer.get("fields"))
                .isEqualTo(json("[{'name':'id','type':'TEXT'},{'name':'speed','type':'DOUBLE'}]"));
        assertThat(layer.get("rejected").asInt()).isEqualTo(1);
        assertThat(layer.get("problem").asText()).contains("nonsense");
    }

    @Test
    void aPageGetsTheLatestStatesWhenItAsks() throws Exception {
        broadcast("watched", at("2020-01-01T00:00:00Z", point(1, 2, "'id':7")));
        try (Wire page = new Wire(studio, "/api/layers/watched/watch")) {
            assertThat(page.nextJson()).isEqualTo(json("""
                    {'reset':true,'removed':[],'events':[],'fences':0,'features':[{'type':'Feature','id':'7',
                     'time':1577836800000,'properties':{'id':7},'geometry':{'type':'Point','coordinates':[1,2]}}]}"""));
            broadcast("watched", point(2, 2, "'id':7"), point(3, 2, "'id':7"));

            JsonNode changes = page.send("next").nextJson();
            assertThat(changes.get("reset").asBoolean()).isFalse();
            assertThat(changes.findValues("coordinates")).containsExactly(json("[3,2]"));

            owner().send("PUT", "/api/layers/watched/settings", "{\"timeoutSeconds\":1}");
            assertThat(page.send("next").nextJson().get("removed")).isEqualTo(json("['7']"));
        }
    }

    @Test
    void aLayerInMetresAsksForItsCrsAndThenPlacesWhatItHas() throws Exception {
        broadcast("metres", point(1113194.9079, 0, "'id':1"));
        assertThat(caller.get("/api/layers/metres").json().get("needsCrs").asBoolean())
                .isTrue();

        JsonNode layer = owner().send("PUT", "/api/layers/metres/settings", "{\"epsg\":3857}")
                .json();

        assertThat(layer.get("needsCrs").asBoolean()).isFalse();
        assertThat(layer.at("/bbox/0").asDouble()).isCloseTo(10, within(1e-6));
        assertThat(caller.get("/api/layers/metres/history")
                        .json()
                        .at("/features/0/geometry/coordinates/0")
                        .asDouble())
                .isCloseTo(10, within(1e-6));
    }

    @Test
    void aSenderBringsFencesAndEvents() throws Exception {
        String event = at("2020-01-01T00:00:00Z", point(10.5, 50.5, "'mmsi':1"))
                .replace("\"Feature\"", "'Event','key':5,'status':'ENTER','fenceId':'A','fence':null");
        broadcast(
                "ships",
                "{'type':'Layer','epsg':4326,'idProperty':'mmsi','fields':{'mmsi':'INT32'}}",
                "{'type':'Fence','id':'A','name':null,'geometry':{'type':'Polygon','coordinates':[[[0,0],[1,0],[1,1],[0,0]]]}}",
                event,
                event);

        assertThat(caller.get("/api/layers/ships/fences").json().at("/features/0/properties"))
                .isEqualTo(json("{'id':'A','name':null}"));
        await().untilAsserted(() -> assertThat(
                        caller.get("/api/layers/ships/events").json())
                .isEqualTo(json("[{'time':1577836800000,'id':'1','status':'ENTER','fence':'A','x':10.5,'y':50.5}]")));
    }

    @Test
    void onlyTheOwnerChangesALayerAndOnlyToWhatCanWork() throws Exception {
        broadcast("guarded", point(1, 1, "'id':1"));
        assertThat(caller.send("PUT", "/api/layers/guarded/settings", "{}").status())
                .isEqualTo(401);
        assertThat(caller.send("DELETE", "/api/layers/guarded", "").status()).isEqualTo(401);
        assertThat(owner().send("PUT", "/api/layers/guarded/settings", "{\"timeoutSeconds\":0}")
                        .body())
                .contains("`timeoutSeconds` must be from 1");

        assertThat(owner().send("DELETE", "/api/layers/guarded", "").status()).isEqualTo(204);
        assertThat(caller.get("/api/layers/guarded").status()).isEqualTo(404);
    }
}
