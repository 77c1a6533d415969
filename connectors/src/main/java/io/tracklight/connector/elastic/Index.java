package io.tracklight.connector.elastic;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.connector.http.WebClient;
import io.tracklight.format.json.JsonSyntax;
import io.tracklight.net.Trouble;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.TaskContext;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** An open index, which exists and has its mapping. It needs no privilege beyond the index itself. */
final class Index implements Closeable {
    static final int TOO_LARGE = 413;

    private static final MediaType JSON = MediaType.get("application/json");
    private static final ObjectMapper TREES = new ObjectMapper();
    private static final long LONGEST_ANSWER = 64 << 20;

    /** An answer, whatever its status. */
    record Reply(int status, byte[] body, IOException refusal) {
        boolean isSuccess() {
            return status / 100 == 2;
        }
    }

    private final Destination destination;
    private final TaskContext task;
    private final WebClient client;

    /** Null where the server has no mapping types. */
    private @Nullable String type;

    /** The answer about its mappings when it was last prepared; null for a user who may not ask. */
    private byte @Nullable [] prepared;

    private Index(Destination destination, TaskContext task) {
        this.destination = destination;
        this.task = task;
        client = new WebClient(destination.endpoint());
    }

    static Index open(Destination destination, TaskContext task) throws IOException {
        Index index = new Index(destination, task);
        try {
            index.prepare();
            return index;
        } catch (IOException | RuntimeException e) {
            index.close();
            throw e;
        }
    }

    /** For each write: the server would answer one to an index that was deleted by making it with guessed types. */
    void keepPrepared() throws IOException {
        if (prepared != null && !Arrays.equals(prepared, call("GET", url("_mapping"), null).body)) {
            try {
                prepare();
            } catch (NodeFailure e) {
                // Another task's documents may have got in first. If the refusal lasts, opening again stops the run.
                throw new IOException(e.getMessage(), e);
            }
        }
    }

    /** The index is made empty, so that the user's templates come first, and then gets what they do not map. */
    private void prepare() throws IOException {
        prepared = null;
        Reply found = call("GET", url("_mapping"), null);
        if (found.status == 404) {
            Reply made = call("PUT", url(), body("{}"));
            if (!made.isSuccess() && !problem(made).startsWith("resource_already_exists")) {
                requireAllowed(made);
                return;
            } else if (made.isSuccess()) {
                task.info("made the index `" + destination.index() + "` at " + destination.endpoint());
            }
            found = call("GET", url("_mapping"), null);
        }
        if (requireAllowed(found)) {
            addMapping(tree(found).findPath("mappings"));
            Reply now = call("GET", url("_mapping"), null);
            if (!now.isSuccess()) {
                throw failure(now);
            }
            prepared = now.body;
        }
    }

    private void addMapping(JsonNode mappings) throws IOException {
        Optional<String> ownType = mappings.properties().stream()
                .map(Map.Entry::getKey)
                .filter(name -> !name.equals("properties") && !name.equals("_default_"))
                .filter(name -> mappings.path(name).has("properties"))
                .findFirst();
        JsonNode known = ownType.map(mappings::path).orElse(mappings).path("properties");
        List<String> missing = new ArrayList<>();
        destination.documents().mapping().forEach((name, mapping) -> {
            String knownType = known.path(name).path("type").asText("object");
            if (!known.has(name)) {
                missing.add(JsonSyntax.quote(name) + ":" + mapping);
            } else if (mapping.contains("geo_") && !knownType.startsWith("geo_")) {
                task.warn("the index `" + destination.index() + "` maps `" + name + "` as " + Trouble.quote(knownType)
                        + ", so no geo query finds it; name a new index, which will be made");
            }
        });
        RequestBody added = body("{\"properties\":{" + String.join(",", missing) + "}}");
        // Sent even when empty: the answer tells whether the server wants a type.
        Reply put = call("PUT", url("_mapping"), added);
        if (put.status == 400 && problem(put).contains("mapping type is missing")) {
            type = destination.type().or(() -> ownType).orElse("_doc");
            put = call("PUT", url("_mapping", type), added);
        }
        requireAllowed(put);
    }

    /** False for a user who may write documents and no more. */
    private boolean requireAllowed(Reply reply) throws IOException {
        if (reply.status == 403 && problem(reply).startsWith("security_exception")) {
            task.warn("this user may not set the mapping of `" + destination.index()
                    + "`, so positions and times get the types that the index gives them");
        } else if (reply.status == 400 && !problem(reply).startsWith("index_closed")) {
            throw new NodeFailure("cannot set up the index `" + destination.index() + "`: "
                    + failure(reply).getMessage());
        } else if (!reply.isSuccess()) {
            throw failure(reply);
        }
        return reply.isSuccess();
    }

    /** Posts to one of the index's APIs for documents. */
    Reply post(String api, Map<String, String> query, RequestBody body) throws IOException {
        HttpUrl.Builder url = (type == null ? url(api) : url(type, api)).newBuilder();
        query.forEach(url::addQueryParameter);
        Reply reply = call("POST", url.build(), body);
        if (reply.status == TOO_LARGE) {
            // Elasticsearch 6 takes the rest of that body for the start of the next request.
            client.okHttp().connectionPool().evictAll();
        }
        return reply;
    }

    private HttpUrl url(String... segments) {
        HttpUrl.Builder url = client.url().newBuilder().addPathSegment(destination.index());
        for (String segment : segments) {
            url.addPathSegment(segment);
        }
        return url.build();
    }

    static RequestBody body(String json) {
        return RequestBody.create(json.getBytes(UTF_8), JSON);
    }

    private Reply call(String method, HttpUrl url, @Nullable RequestBody body) throws IOException {
        // Packing an answer costs the server more than sending it.
        Request request = client.request()
                .url(url)
                .header("Accept-Encoding", "identity")
                .method(method, body)
                .build();
        try (Response response = client.call(request)) {
            return new Reply(response.code(), client.body(response, LONGEST_ANSWER, "url"), client.refusal(response));
        }
    }

    /** The body of a successful answer. */
    JsonNode tree(Reply reply) throws IOException {
        if (!reply.isSuccess()) {
            throw failure(reply);
        }
        try {
            return TREES.readTree(reply.body);
        } catch (IOException e) {
            throw notUnderstood();
        }
    }

    JsonParser parser(Reply reply) throws IOException {
        return TREES.createParser(reply.body);
    }

    IOException notUnderstood() {
        return new IOException(destination.endpoint() + " does not answer as Elasticsearch or OpenSearch would");
    }

    IOException failure(Reply reply) {
        String problem = problem(reply);
        return new IOException(reply.refusal.getMessage() + (problem.isEmpty() ? "" : " (" + problem + ")"));
    }

    IOException cannotTakeRecords(String cause) {
        return new IOException(
                "the index `" + destination.index() + "` at " + destination.endpoint() + " takes no records: " + cause);
    }

    private static String problem(Reply reply) {
        try {
            return describe(TREES.readTree(reply.body).path("error"));
        } catch (IOException notJson) {
            return "";
        }
    }

    /** One of the server's errors in a line, starting with its type. */
    static String describe(JsonNode error) {
        // A reason may be null.
        return Trouble.quote(Stream.of(error, error.path("type"), error.path("reason"), error.at("/caused_by/reason"))
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .collect(Collectors.joining(": ")));
    }

    @Override
    public void close() {
        client.close();
    }
}
