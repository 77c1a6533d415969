package io.tracklight.studio.history;

import static io.tracklight.studio.Wire.at;
import static io.tracklight.studio.Wire.point;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tracklight.studio.WithStudio;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class HistoryApiTest extends WithStudio {
    private static final String HISTORY = "/api/layers/vans/history";

    private void awaitCount(String layer, int count) {
        await().atMost(Duration.ofMinutes(1))
                .until(() -> caller.get("/api/layers/" + layer + "/history/extent")
                                .json()
                                .get("count")
                                .asInt()
                        == count);
    }

    @BeforeAll
    void fill() throws Exception {
        broadcast(
                "vans",
                at("1970-01-01T00:00:03Z", point(3, 0, "'id':'van-1','speed':-3.5,'note':'=1+1'")),
                at("1970-01-01T00:00:01Z", point(1, 0, "'id':'van-1','speed':1,'load':{'kg':[1]}")),
                at("1970-01-01T00:00:02Z", point(2, 0, "'id':'Van-2','speed':'?','note':'a,b'")));
        awaitCount("vans", 3);
    }

    @Test
    void statesComeInTimeOrderByTimeAndObject() throws IOException {
        assertThat(caller.get(HISTORY).json().findValuesAsText("time")).containsExactly("1000", "2000", "3000");
        assertThat(ids(caller.get(HISTORY + "?from=2000&to=2000").json())).containsExactly("Van-2");
        assertThat(caller.get(HISTORY + "?id=van-1").json().findValuesAsText("time"))
                .containsExactly("1000", "3000");
        assertThat(caller.get(HISTORY + "?limit=2").json().get("truncated").asBoolean())
                .isTrue();
        assertThat(caller.get(HISTORY + "?limit=3").json().get("truncated").asBoolean())
                .isFalse();
        assertThat(caller.get(HISTORY + "?from=noon").status()).isEqualTo(400);
    }

    @Test
    void itTellsItsExtentObjectsAndSeries() throws IOException {
        assertThat(caller.get(HISTORY + "/extent").json())
                .isEqualTo(json("{'from':1000,'to':3000,'count':3,'skipped':0,'problem':null}"));
        assertThat(caller.get(HISTORY + "/objects?search=VAN").json()).isEqualTo(json("['Van-2','van-1']"));
        assertThat(caller.get(HISTORY + "/objects?search=%25").json()).isEmpty();
        assertThat(caller.get(HISTORY + "/series?field=speed").json())
                .isEqualTo(json("{'times':[1000,3000],'values':[1.0,-3.5]}"));
    }

    @Test
    void csvKeepsTextFromBeingAFormula() throws IOException {
        assertThat(caller.get(HISTORY + "?format=csv").body()).isEqualTo("""
                \uFEFF_id,time,longitude,latitude,id,speed,load,note
                van-1,1970-01-01T00:00:01Z,1,0,van-1,1,"{""kg"":[1]}",
                Van-2,1970-01-01T00:00:02Z,2,0,Van-2,?,,"a,b"
                van-1,1970-01-01T00:00:03Z,3,0,van-1,-3.5,,'=1+1
                """.replace("\n", "\r\n"));
    }

    @Test
    void aDeletedLayersHistoryDoesNotComeBackWithItsName() throws Exception {
        broadcast("again", point(1, 1, "'id':'old'"), point(1, 1, "'id':'old'"));
        awaitCount("again", 2);
        owner().send("DELETE", "/api/layers/again", "");
        broadcast("again", point(1, 1, "'id':'new'"));
        awaitCount("again", 1);
        assertThat(ids(caller.get("/api/layers/again/history").json())).containsExactly("new");
    }
}
