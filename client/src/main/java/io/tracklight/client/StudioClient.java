package io.tracklight.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads one studio's live layers. Safe for any thread. A refusal is an IOException with the studio's reason. */
public final class StudioClient {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final int NOT_FOUND = 404;

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .build();
    private final String base;
    private final Map<String, String> headers;

    private StudioClient(String url, Map<String, String> headers) {
        if (!url.matches("https?://[^?#]+")) {
            throw new IllegalArgumentException("a studio's URL is like http://127.0.0.1:8800, with no query");
        }
        base = url.replaceFirst("/$", "");
        this.headers = headers;
    }

    /** For a studio that listens on this machine's loopback only, such as {@code http://127.0.0.1:8800}. */
    public static StudioClient of(String url) {
        return new StudioClient(url, Map.of());
    }

    /** With a token that reads layers. */
    public static StudioClient of(String url, String token) {
        return new StudioClient(url, Map.of("Authorization", "Bearer " + token));
    }

    /** The layers' names, in order. */
    public List<String> layers() throws IOException, InterruptedException {
        return body(get("/api/layers"))
                .valueStream()
                .map(layer -> layer.path("name").asText())
                .toList();
    }

    /** The latest state of each feature that matches, from as many pages as that takes. */
    public List<LiveFeature> query(String layer, Query query) throws IOException, InterruptedException {
        StringBuilder first = new StringBuilder("?limit=10000");
        query.parameters()
                .forEach((name, value) ->
                        first.append('&').append(name).append('=').append(encode(value)));
        List<LiveFeature> features = new ArrayList<>();
        for (Optional<String> next = Optional.of(first.toString()); next.isPresent(); ) {
            JsonNode page = body(get(items(layer) + next.get()));
            page.path("features").forEach(feature -> features.add(Decoding.feature(feature)));
            // Only the link's query is used, so that the token goes to no other address.
            next = page.path("links")
                    .valueStream()
                    .filter(link -> link.path("rel").asText().equals("next"))
                    .map(link -> "?" + URI.create(link.path("href").asText()).getRawQuery())
                    .findFirst();
        }
        return features;
    }

    /** Empty if there is no such layer, or it has no such feature now. */
    public Optional<LiveFeature> find(String layer, String id) throws IOException, InterruptedException {
        HttpResponse<byte[]> response = get(items(layer) + "/" + encode(id));
        return response.statusCode() == NOT_FOUND ? Optional.empty() : Optional.of(Decoding.feature(body(response)));
    }

    /** Tells the listener the present states and then the changes. The layer need not exist yet, nor the studio run. */
    public Subscription listen(String layer, LayerListener listener) {
        WebSocket.Builder sockets = http.newWebSocketBuilder().connectTimeout(TIMEOUT);
        headers.forEach(sockets::header);
        String url = base.replaceFirst("http", "ws") + "/api/layers/" + encode(layer) + "/watch?updates=all";
        return new Subscription(sockets, URI.create(url), listener).start();
    }

    private static String items(String layer) {
        return "/ogc/collections/" + encode(layer) + "/items";
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    private HttpResponse<byte[]> get(String path) throws IOException, InterruptedException {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(base + path)).timeout(TIMEOUT);
        headers.forEach(request::header);
        return http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    }

    private JsonNode body(HttpResponse<byte[]> response) throws IOException {
        boolean isJson =
                response.headers().firstValue("Content-Type").orElse("").contains("json");
        JsonNode json = isJson ? Decoding.JSON.readTree(response.body()) : Decoding.JSON.missingNode();
        if (response.statusCode() != 200 || !isJson) {
            throw new IOException(base + " answered " + response.statusCode() + ": "
                    + json.path("error").asText("that is no answer of a studio"));
        }
        return json;
    }
}
