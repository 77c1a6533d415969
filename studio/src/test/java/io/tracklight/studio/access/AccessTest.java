package io.tracklight.studio.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.javalin.Javalin;
import io.tracklight.state.store.MemoryStore;
import io.tracklight.store.Store;
import io.tracklight.studio.Caller;
import io.tracklight.studio.web.Assets;
import io.tracklight.studio.web.Routes;
import io.tracklight.studio.web.WebServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AccessTest {
    private static final String ELSEWHERE = "http://127.0.0.1:1";

    private final Store store = new MemoryStore();
    private Tokens tokens;
    private Javalin server;

    /** Listens on loopback, whatever it is told that it binds to. */
    private Caller start(String bind, String... names) throws IOException {
        tokens = Tokens.keptIn(store);
        Access access = new Access(tokens, bind, List.of(names));
        access.honour(token -> Optional.of(Grant.toRead("buses"::equals)).filter(grant -> token.equals("shared")));
        Routes probes = routes -> {
            routes.get("/read/{layer}", request -> request.result("read"), Need.READ);
            routes.post("/send", request -> request.result("sent"), Need.BROADCAST);
            routes.post("/run", request -> request.result("ran"), Need.OWNER);
            routes.get("/forgotten", request -> request.result("secret"));
            routes.ws("/watch/{layer}", socket -> {}, Need.READ);
        };
        server = WebServer.start("127.0.0.1", 0, List.of(access, new Assets(), probes));
        return new Caller(server.port(), Map.of("Host", "127.0.0.1:" + server.port(), "Connection", "close"));
    }

    @AfterEach
    void stop() {
        server.stop();
    }

    /** The statuses of reading, sending and running. */
    private static List<Integer> statuses(Caller caller) throws IOException {
        return List.of(
                caller.get("/read/buses").status(),
                caller.send("POST", "/send", "").status(),
                caller.send("POST", "/run", "").status());
    }

    private int upgrade(String path, Map<String, String> headers) {
        WebSocket.Builder socket = HttpClient.newHttpClient().newWebSocketBuilder();
        headers.forEach(socket::header);
        try {
            socket.buildAsync(URI.create("ws://127.0.0.1:" + server.port() + path), new WebSocket.Listener() {})
                    .join()
                    .abort();
            return 101;
        } catch (CompletionException e) {
            return ((WebSocketHandshakeException) e.getCause()).getResponse().statusCode();
        }
    }

    @Test
    void localProgramsUseLayersWithoutATokenOrWithOneOfAnotherServer() throws IOException {
        Caller local = start("127.0.0.1");
        assertThat(statuses(local)).containsExactly(200, 200, 401);
        assertThat(statuses(local.withToken("iserver"))).containsExactly(200, 200, 401);
        assertThat(local.get("/forgotten").status()).isEqualTo(401);
        assertThat(upgrade("/watch/buses", Map.of())).isEqualTo(101);
    }

    @Test
    void eachTokenAllowsItsOwnWorkAlone() throws IOException {
        Caller caller = start("0.0.0.0");
        assertThat(statuses(caller)).containsExactly(401, 401, 401);
        assertThat(statuses(caller.withToken(tokens.read()))).containsExactly(200, 403, 403);
        assertThat(statuses(caller.withToken(tokens.broadcast()))).containsExactly(403, 200, 403);
        assertThat(statuses(caller.withToken(tokens.owner()))).containsExactly(200, 200, 200);
        assertThat(caller.withToken(tokens.read()).get("/api/access").status()).isEqualTo(403);
        assertThat(upgrade("/watch/buses", Map.of())).isEqualTo(401);
        assertThat(upgrade("/watch/buses?token=" + tokens.read(), Map.of())).isEqualTo(101);
    }

    @Test
    void aSharedTokenReadsOnlyItsLayers() throws IOException {
        Caller visitor = start("127.0.0.1").withToken("shared");
        assertThat(statuses(visitor)).containsExactly(200, 403, 403);
        assertThat(visitor.get("/read/ships").status()).isEqualTo(403);
        assertThat(upgrade("/watch/buses?token=shared", Map.of())).isEqualTo(101);
        assertThat(upgrade("/watch/ships?token=shared", Map.of())).isEqualTo(403);
    }

    @Test
    void aPageOfAnotherOriginNeedsATokenAndNeverEdits() throws IOException {
        Caller local = start("127.0.0.1");
        for (Caller page : List.of(
                local.with("Origin", ELSEWHERE),
                local.with("Origin", "null"),
                local.with("Sec-Fetch-Site", "same-site"))) {
            assertThat(statuses(page)).containsExactly(401, 401, 403);
            assertThat(statuses(page.withToken(tokens.owner()))).containsExactly(200, 200, 403);
            assertThat(page.withToken(tokens.read()).get("/read/buses").head())
                    .contains("Access-Control-Allow-Origin: *");
        }
        assertThat(upgrade("/watch/buses", Map.of("Origin", ELSEWHERE))).isEqualTo(401);
    }

    @Test
    void aHostNameMustBeAllowedAndThenEverybodyNeedsAToken() throws IOException {
        Caller caller = start("127.0.0.1", "Maps.example");
        Caller.Answer rebound =
                caller.with("Host", "other.example").withToken(tokens.owner()).get("/");
        assertThat(rebound.status()).isEqualTo(403);
        assertThat(rebound.body()).contains("--host other.example");
        assertThat(statuses(caller.with("Host", "maps.example"))).containsExactly(401, 401, 401);
        assertThat(statuses(caller.with("Host", "maps.example").withToken(tokens.owner())))
                .containsExactly(200, 200, 200);
    }

    @Test
    void whatAProxyForwardsIsNotLocal() throws IOException {
        assertThat(statuses(start("127.0.0.1").with("X-Forwarded-For", "192.0.2.1")))
                .containsExactly(401, 401, 401);
    }

    @Test
    void thePagesAreOpenToAllAndLeadToNoOtherResource() throws IOException {
        Caller caller = start("0.0.0.0");
        assertThat(caller.get("/").head()).contains("Content-Security-Policy: default-src 'self'");
        assertThat(caller.get("/lib/lit/index.js").head()).contains("200 OK", "text/javascript");
        assertThat(caller.get("/ui/%2e%2e/io/tracklight/studio/Studio.class").status())
                .isIn(400, 404);
        assertThat(caller.get("/nothing").status()).isEqualTo(404);
    }

    @Test
    void tokensLastAndADamagedFileIsNamedWithoutItsContent() throws IOException {
        start("127.0.0.1");
        assertThat(Tokens.keptIn(store)).isEqualTo(tokens);
        store.put("tokens.json", "{\"owner\": hunter2".getBytes(StandardCharsets.UTF_8), false);
        assertThatThrownBy(() -> Tokens.keptIn(store))
                .hasMessageContaining("tokens.json")
                .hasMessageNotContaining("hunter2");
    }
}
