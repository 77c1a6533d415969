package io.tracklight.studio.dashboards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.Javalin;
import io.tracklight.state.store.MemoryStore;
import io.tracklight.store.Store;
import io.tracklight.studio.Caller;
import io.tracklight.studio.access.Access;
import io.tracklight.studio.access.Need;
import io.tracklight.studio.access.Tokens;
import io.tracklight.studio.web.Routes;
import io.tracklight.studio.web.WebServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DashboardsTest {
    private static final String ALL = "/api/dashboards";
    private static final String SHARED = "/api/shared-dashboard";
    private static final String TABLE =
            "{'id':'a','type':'table','title':'All','layers':['buses'],'width':6,'height':4}";

    private final Store store = new MemoryStore();
    private Javalin server;
    private Caller anybody;
    private Caller owner;

    /** With a host name, so that nobody is trusted for being on this machine. */
    @BeforeEach
    void start() throws IOException {
        Access access = new Access(Tokens.keptIn(store), "127.0.0.1", List.of("studio.test"));
        Routes layers = routes -> routes.get("/read/{layer}", request -> request.result("read"), Need.READ);
        server = WebServer.start("127.0.0.1", 0, List.of(access, new DashboardRoutes(store, access), layers));
        anybody = new Caller(server.port(), Map.of("Host", "127.0.0.1", "Connection", "close"));
        owner = anybody.withToken(access.tokens().owner());
    }

    @AfterEach
    void stop() {
        server.stop();
    }

    private static String body(String name, String widgets, String revision) {
        return "{'dashboard':{'name':'%s','widgets':[%s]},'revision':'%s'}"
                .formatted(name, widgets, revision)
                .replace('\'', '"');
    }

    private JsonNode create() throws IOException {
        return owner.send("POST", ALL, body("Fleet", TABLE, "")).json();
    }

    private static String path(JsonNode saved) {
        return ALL + "/" + saved.get("id").asText();
    }

    private Caller.Answer save(JsonNode over, String name, String widgets) throws IOException {
        return owner.send(
                "PUT", path(over), body(name, widgets, over.get("revision").asText()));
    }

    private String share(JsonNode saved) throws IOException {
        return owner.send("POST", path(saved) + "/link", "").json().get("link").asText();
    }

    @Test
    void aSaveOverAChangeMadeElsewhereIsRefused() throws IOException {
        JsonNode opened = create();

        assertThat(save(opened, "First", TABLE).status()).isEqualTo(200);
        assertThat(save(opened, "Second", TABLE).status()).isEqualTo(409);
        assertThat(owner.get(path(opened)).json().at("/dashboard/name").asText())
                .isEqualTo("First");
    }

    @Test
    void anEditOfTheFileCountsAsAChangeMadeElsewhere() throws IOException {
        JsonNode opened = create();
        String file = "dashboards/" + opened.get("id").asText() + ".json";
        store.put(
                file,
                new String(store.get(file), UTF_8).replace("Fleet", "Edited").getBytes(UTF_8),
                false);

        assertThat(save(opened, "Mine", TABLE).status()).isEqualTo(409);
    }

    @Test
    void aLinkReadsItsDashboardAndItsPresentLayersAndNothingElse() throws IOException {
        JsonNode saved = create();
        Caller visitor = anybody.withToken(share(saved));

        assertThat(visitor.get(SHARED).json()).isEqualTo(saved.get("dashboard"));
        assertThat(visitor.get("/read/buses").status()).isEqualTo(200);
        assertThat(visitor.get("/read/vans").status()).isEqualTo(403);
        assertThat(visitor.get(ALL).status()).isEqualTo(403);
        for (String method : List.of("GET", "PUT", "DELETE")) {
            assertThat(visitor.send(method, path(saved), "").status()).isEqualTo(403);
        }
        assertThat(visitor.send("DELETE", path(saved) + "/link", "").status()).isEqualTo(403);

        save(saved, "Fleet", TABLE.replace("buses", "vans"));

        assertThat(visitor.get("/read/buses").status()).isEqualTo(403);
        assertThat(visitor.get("/read/vans").status()).isEqualTo(200);
    }

    @Test
    void aLinkOutlivesARestartButNotItsRevocationOrItsDashboard() throws IOException {
        JsonNode saved = create();
        String first = share(saved);
        stop();
        start();
        assertThat(anybody.withToken(first).get("/read/buses").status()).isEqualTo(200);
        assertThat(share(saved)).isEqualTo(first);

        owner.send("DELETE", path(saved) + "/link", "");
        String second = share(saved);
        assertThat(anybody.withToken(first).get(SHARED).status()).isEqualTo(404);
        assertThat(anybody.withToken(first).get("/read/buses").status()).isEqualTo(401);
        assertThat(anybody.withToken(second).get(SHARED).status()).isEqualTo(200);

        owner.send("DELETE", path(saved), "");
        assertThat(anybody.withToken(second).get("/read/buses").status()).isEqualTo(401);
    }

    @Test
    void aFileOfALaterReleaseIsNamedAndLeftAloneAndTheOthersAreListed() throws IOException {
        create();
        byte[] later = "{\"version\": 2, \"dashboard\": []}".getBytes(UTF_8);
        store.put("dashboards/later.json", later, false);
        store.put("dashboards/torn.json", "{\"version\": 1, \"dash".getBytes(UTF_8), false);

        JsonNode listing = owner.get(ALL).json();

        assertThat(listing.get("dashboards")).hasSize(1);
        assertThat(listing.at("/problems/0").asText()).contains("later.json", "format version 2");
        assertThat(listing.at("/problems/1").asText()).contains("torn.json");
        assertThat(owner.send("PUT", ALL + "/later", body("Mine", "", "")).status())
                .isEqualTo(422);
        assertThat(store.get("dashboards/later.json")).isEqualTo(later);
    }

    @Test
    void whatThePagesCouldNotShowIsRefusedWithTheCause() throws IOException {
        Map<String, String> causes = Map.of(
                TABLE.replace("table", "gauge"),
                "`type`",
                TABLE.replace("table", "chart"),
                "`field`",
                TABLE.replace("6", "13"),
                "`width`",
                TABLE.replace("'buses'", ""),
                "one layer",
                TABLE.replace("'buses'", "null"),
                "`layers`",
                TABLE.replace("All", "x".repeat(501)),
                "500 characters",
                TABLE + "," + TABLE,
                "Two widgets",
                "null",
                "`widgets`");
        for (Map.Entry<String, String> bad : causes.entrySet()) {
            Caller.Answer answer = owner.send("POST", ALL, body("Fleet", bad.getKey(), ""));
            assertThat(answer.status()).isEqualTo(400);
            assertThat(answer.body()).contains(bad.getValue());
        }
        assertThat(owner.get(ALL + "/tokens.json").status()).isEqualTo(404);
        assertThat(owner.get(ALL).json().get("dashboards")).isEmpty();
    }
}
