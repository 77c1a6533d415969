package io.tracklight.connector.http;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.Hash;
import io.tracklight.node.Encoder;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Set;
import java.util.function.UnaryOperator;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Sends a task's records as requests, one after another. */
final class Poster implements Sender {
    /** The statuses that speak of the body, and not of the server or the model. */
    private static final Set<Integer> REFUSED = Set.of(400, 409, 413, 422);

    private final WebClient client;
    private final Shape shape;
    private final Encoder encoder;
    private final byte[] preamble;
    private final Progress progress;
    private final Bytes body = new Bytes(1024);

    /**
     * What each request looks like.
     *
     * @param keying makes the {@code Idempotency-Key} from the records' own
     */
    record Shape(String method, String contentType, int records, UnaryOperator<String> keying) {}

    /**
     * How far a task has come in a batch that is sent again after a failure. Starting over, it would never get past a
     * server that allows fewer requests at a time than a batch needs.
     */
    static final class Progress {
        private volatile @Nullable Batch batch;
        private volatile int rows;
    }

    Poster(Endpoint endpoint, Shape shape, Encoder encoder, Progress progress) {
        this.client = new WebClient(endpoint);
        this.shape = shape;
        this.encoder = encoder;
        this.preamble = encoder.preamble();
        this.progress = progress;
    }

    @Override
    public void send(Batch batch, Rejects rejects) throws IOException {
        if (progress.batch != batch) {
            progress.batch = batch;
            progress.rows = 0;
        }
        Encoder.Encoded records = encoder.encode(batch);
        for (int from = progress.rows; from < batch.size(); from += shape.records()) {
            post(batch, records, from, Math.min(from + shape.records(), batch.size()), rejects);
        }
        progress.batch = null;
    }

    private void post(Batch batch, Encoder.Encoded records, int from, int to, Rejects rejects) throws IOException {
        boolean halve = false;
        try (Response response = client.call(request(batch, records, from, to))) {
            if (REFUSED.contains(response.code())) {
                halve = to - from > 1;
                if (!halve) {
                    rejects.reject(
                            batch,
                            from,
                            "the server refused it with status " + response.code(),
                            WebClient.excerpt(response));
                }
            } else if (!response.isSuccessful()) {
                throw client.refusal(response);
            }
        }
        if (halve) {
            int middle = (from + to) / 2;
            post(batch, records, from, middle, rejects);
            post(batch, records, middle, to, rejects);
        }
        progress.rows = to;
    }

    private Request request(Batch batch, Encoder.Encoded records, int from, int to) {
        int end = records.start(to) - (shape.records() == 1 ? records.lineEndLength() : 0);
        body.resize(0);
        body.append(preamble);
        body.append(records.bytes(), records.start(from), end - records.start(from));
        return client.request()
                .header("Content-Type", shape.contentType())
                .header("Idempotency-Key", shape.keying().apply(key(batch, from, to)))
                .method(shape.method(), RequestBody.create(body.array(), null, 0, body.size()))
                .build();
    }

    private static String key(Batch batch, int from, int to) {
        long others = 0;
        for (int row = from + 1; row < to; row++) {
            others = Hash.combine(others, batch.eventHash(row));
        }
        return batch.eventId(from) + (to - from == 1 ? "" : "-" + HexFormat.of().toHexDigits(others));
    }

    @Override
    public void close() {
        client.close();
    }
}
