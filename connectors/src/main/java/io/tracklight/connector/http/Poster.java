package io.tracklight.connector.http;

import io.tracklight.data.Batch;
import io.tracklight.data.Hash;
import io.tracklight.node.Encoder;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Set;
import java.util.function.UnaryOperator;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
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
        Parcel parcel = parcelFrom(batch, progress.rows);
        while (parcel != null) {
            Parcel following = parcelFrom(batch, parcel.to);
            post(parcel, following, rejects);
            parcel = following;
        }
        progress.batch = null;
    }

    private @Nullable Parcel parcelFrom(Batch batch, int row) {
        return row < batch.size() ? new Parcel(batch, row, shape.records()) : null;
    }

    private void post(Parcel parcel, @Nullable Parcel following, Rejects rejects) throws IOException {
        int count = parcel.to - parcel.from;
        boolean halve = false;
        try (Response response = client.call(parcel.request(following))) {
            if (REFUSED.contains(response.code())) {
                halve = count > 1;
                if (!halve) {
                    rejects.reject(
                            parcel.batch,
                            parcel.from,
                            "the server refused it with status " + response.code(),
                            WebClient.excerpt(response));
                }
            } else if (!response.isSuccessful()) {
                throw client.refusal(response);
            }
        }
        if (halve) {
            post(new Parcel(parcel.batch, parcel.from, count / 2), null, rejects);
            post(new Parcel(parcel.batch, parcel.from + count / 2, count - count / 2), null, rejects);
        }
        progress.rows = parcel.to;
    }

    /** The records of one request. Once it has left, it encodes those of the next while the server is at work. */
    private final class Parcel extends RequestBody {
        final Batch batch;
        final int from;
        final int to;
        private @Nullable Parcel following;
        private Request.@Nullable Builder packed;
        private byte[] body = {};

        Parcel(Batch batch, int from, int most) {
            this.batch = batch;
            this.from = from;
            this.to = Math.min(from + most, batch.size());
        }

        Request request(@Nullable Parcel next) {
            following = next;
            return pack().build();
        }

        private Request.Builder pack() {
            if (packed == null) {
                int[] rows = new int[to - from];
                Arrays.setAll(rows, i -> from + i);
                Encoder.Encoded records = encoder.encode(batch.select(rows, rows.length));
                int length = records.length() - (shape.records() == 1 ? records.lineEndLength() : 0);
                body = Arrays.copyOf(preamble, preamble.length + length);
                System.arraycopy(records.bytes(), 0, body, preamble.length, length);
                packed = client.request()
                        .header("Content-Type", shape.contentType())
                        .header("Idempotency-Key", shape.keying().apply(key(batch, from, to)))
                        .method(shape.method(), this);
            }
            return packed;
        }

        @Override
        public @Nullable MediaType contentType() {
            return null;
        }

        @Override
        public long contentLength() {
            return body.length;
        }

        @Override
        public void writeTo(BufferedSink sink) throws IOException {
            sink.write(body).flush();
            // HTTP/2 ends the request only here.
            sink.close();
            if (following != null) {
                following.pack();
            }
        }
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
