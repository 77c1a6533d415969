package io.tracklight.connector.elastic;

import static io.tracklight.connector.elastic.Index.TOO_LARGE;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.tracklight.connector.net.Pause;
import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.node.Backoff;
import io.tracklight.node.Rejects;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import okhttp3.MediaType;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/** Writes rows by the bulk API, and tells what became of each. For one thread. */
final class Bulk {
    private static final MediaType NDJSON = MediaType.get("application/x-ndjson");
    private static final Map<String, String> BRIEFLY =
            Map.of("filter_path", "items.*.status,items.*.error,items.*._seq_no,items.*._primary_term");
    private static final int REQUEST_BYTES = 5 << 20;
    private static final int TRIES = 5;

    /** Appends a row's action and document, a line each. */
    interface Action {
        void write(int row, Bytes out);
    }

    /** The last word on one row: written, refused, or in conflict with another write. */
    record Outcome(int row, int status, long seqNo, long primaryTerm, String error) {
        boolean isWritten() {
            return status / 100 == 2;
        }

        boolean isConflict() {
            return status == 409;
        }

        /** Any other failure is the server's or the index's, and may pass. */
        boolean isRefused() {
            return status == TOO_LARGE || (status == 400 && !error.matches("(index_closed|invalid_index_name).*"));
        }

        void rejectTo(Rejects rejects, Batch batch) {
            rejects.reject(batch, row, "the index refused the document", error);
        }
    }

    private final Index index;
    private final Bytes request = new Bytes(1 << 16);

    /** Falls to what the server, or a proxy before it, turns out to take. */
    private int requestBytes = REQUEST_BYTES;

    Bulk(Index index) {
        this.index = index;
    }

    /** Rows that the server has no room for just now are sent again, alone. The outcomes come in no fixed order. */
    List<Outcome> write(int[] rows, Action action) throws IOException {
        List<Outcome> settled = new ArrayList<>(rows.length);
        Backoff backoff = new Backoff();
        int[] left = rows;
        for (int tries = 1; ; tries++) {
            List<Outcome> deferred = new ArrayList<>();
            for (int from = 0; from < left.length; ) {
                for (Outcome outcome : post(left, from, action)) {
                    from++;
                    (outcome.isWritten() || outcome.isConflict() || outcome.isRefused() ? settled : deferred)
                            .add(outcome);
                }
            }
            if (deferred.isEmpty()) {
                return settled;
            }
            tries = deferred.size() < left.length ? 0 : tries;
            if (tries == TRIES) {
                throw index.cannotTakeRecords(deferred.get(0).error);
            }
            Pause.forMillis(backoff.nextMillis());
            left = deferred.stream().mapToInt(Outcome::row).toArray();
        }
    }

    /** Sends as many rows as make one request. No outcomes means that it has to be smaller. */
    private List<Outcome> post(int[] rows, int from, Action action) throws IOException {
        request.resize(0);
        int to = from;
        while (to < rows.length) {
            int size = request.size();
            action.write(rows[to], request);
            if (request.size() > requestBytes && to > from) {
                request.resize(size);
                break;
            }
            to++;
        }
        index.keepPrepared();
        Index.Reply reply =
                index.post("_bulk", BRIEFLY, RequestBody.create(request.array(), NDJSON, 0, request.size()));
        if (reply.status() == TOO_LARGE && to - from > 1) {
            requestBytes = request.size() / 2;
            return List.of();
        } else if (reply.status() == TOO_LARGE) {
            return List.of(new Outcome(rows[from], TOO_LARGE, 0, 0, "it is larger than the server takes in a request"));
        } else if (!reply.isSuccess()) {
            throw index.failure(reply);
        }
        return outcomes(reply, rows, from, to);
    }

    /** Reads {@code {"items": [{"index": {...}}, ...]}}. */
    private List<Outcome> outcomes(Index.Reply reply, int[] rows, int from, int to) throws IOException {
        List<Outcome> outcomes = new ArrayList<>(to - from);
        try (JsonParser json = index.parser(reply)) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.START_OBJECT && from + outcomes.size() < to && isAction(json.currentName())) {
                    outcomes.add(outcome(rows[from + outcomes.size()], json));
                }
            }
        } catch (IOException e) {
            throw index.notUnderstood();
        }
        if (outcomes.size() < to - from) {
            throw index.notUnderstood();
        }
        return outcomes;
    }

    private static boolean isAction(@Nullable String name) {
        return "index".equals(name) || "create".equals(name);
    }

    private static Outcome outcome(int row, JsonParser json) throws IOException {
        int status = 0;
        long seqNo = 0;
        long primaryTerm = 0;
        String error = "";
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            json.nextToken();
            switch (name) {
                case "status" -> status = json.getIntValue();
                case "_seq_no" -> seqNo = json.getLongValue();
                case "_primary_term" -> primaryTerm = json.getLongValue();
                case "error" -> error = Index.describe(json.readValueAsTree());
                default -> json.skipChildren();
            }
        }
        return new Outcome(row, status, seqNo, primaryTerm, error);
    }
}
