package io.tracklight.benchmarks.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.node.Intake;
import io.tracklight.testkit.database.SearchServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/**
 * An Elasticsearch sender on Elasticsearch 8, beside OkHttp posting the same documents. An address is the index's URL.
 * Like the node, the loop that updates writes only each object's last record of a batch.
 */
final class SearchRow extends Row {
    private static final int BATCH = Intake.MAX_RECORDS;
    private static final String MAPPING = """
            {'settings': {'number_of_replicas': 0}, 'mappings': {'properties': {
              'id': {'type': 'keyword'}, 'time': {'type': 'date'}, 'x': {'type': 'double'}, 'y': {'type': 'double'},
              'speed': {'type': 'double'}, 'heading': {'type': 'integer'}, 'location': {'type': 'geo_point'}}}}""";

    private final boolean updates;
    private final Server<SearchServer> server;

    private SearchRow(boolean updates, Server<SearchServer> server) {
        super(
                updates ? "es-update" : "es-append",
                updates ? "EsUpdateSender" : "EsAppendSender",
                updates ? 700_000 : 350_000);
        this.updates = updates;
        this.server = server;
    }

    static List<Row> rows() {
        Path zips = Path.of(System.getProperty("tracklight.root", ""), "connectors/target/servers");
        Server<SearchServer> server =
                new Server<>(folder -> new SearchServer(SearchServer.Kind.ELASTICSEARCH_8, zips, false));
        return List.of(new SearchRow(false, server), new SearchRow(true, server));
    }

    @Override
    Stage stage(Positions positions, Path folder) throws Exception {
        SearchServer search = server.beside(folder);
        search.call("PUT", "positions", MAPPING);
        return new Stage("http://127.0.0.1:" + search.port() + "/positions", () -> {
            search.call("POST", "positions/_refresh", "");
            String count = search.call("GET", "positions/_count?filter_path=count", "");
            (updates ? new Positions(Positions.OBJECTS) : positions)
                    .requireArrived(Long.parseLong(count.replaceAll("\\D", "")));
            search.call("DELETE", "positions", "");
        });
    }

    @Override
    String keys(String address) {
        return "'url': '%s', 'index': 'positions'".formatted(address.replace("/positions", ""));
    }

    @Override
    long bareLoop(String address, Positions positions) throws IOException {
        List<String> documents = IntStream.range(0, Positions.OBJECTS)
                .mapToObj(object -> positions
                        .line(object)
                        .replaceAll(
                                "(.*),(.*) (.*),(.*),(.*),(.*),(.*)",
                                "{'id':'$1','time':'$2T$3Z','x':$4,'y':$5,'speed':$6,'heading':$7,'location':[$4,$5]}\n")
                        .replace('\'', '"'))
                .toList();
        OkHttpClient client =
                new OkHttpClient.Builder().readTimeout(Duration.ZERO).build();
        for (int from = 0; from < positions.count(); from += BATCH) {
            int to = Math.min(from + BATCH, positions.count());
            StringBuilder body = new StringBuilder();
            for (int record = updates ? Math.max(from, to - Positions.OBJECTS) : from; record < to; record++) {
                body.append("{\"index\":{\"_id\":\"")
                        .append(updates ? String.valueOf(record % Positions.OBJECTS) : Positions.eventId(record))
                        .append("\"}}\n")
                        .append(documents.get(record % Positions.OBJECTS));
            }
            Request bulk = new Request.Builder()
                    .url(address + "/_bulk?filter_path=errors")
                    .post(RequestBody.create(body.toString().getBytes(UTF_8), MediaType.get("application/x-ndjson")))
                    .build();
            try (Response response = client.newCall(bulk).execute()) {
                if (!response.body().string().equals("{\"errors\":false}")) {
                    throw new IOException("the server refused documents");
                }
            }
        }
        return positions.count();
    }

    @Override
    boolean hasJavaPeer() {
        return true;
    }

    @Override
    Server<?> server() {
        return server;
    }
}
