package io.tracklight.connector.http;

import io.tracklight.data.Batch;
import io.tracklight.data.Hash;
import io.tracklight.node.Encoder;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32C;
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

    /** Packs a batch's later requests while the earlier ones are under way. */
    private final ExecutorService packer = Executors.newSingleThreadExecutor(work -> {
        Thread thread = new Thread(work, "tracklight-packer");
        thread.setDaemon(true);
        return thread;
    });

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
        List<Parcel> parcels = new ArrayList<>();
        for (int row = progress.rows; row < batch.size(); row += shape.records()) {
            parcels.add(new Parcel(batch, row, shape.records()));
        }
        if (parcels.size() > 1) {
            parcels.get(0).request();
            // If packing fails, it does so again on this thread.
            var unused = packer.submit(() -> parcels.forEach(Parcel::request));
        }
        for (Parcel parcel : parcels) {
            post(parcel, rejects);
        }
        progress.batch = null;
    }

    private void post(Parcel parcel, Rejects rejects) throws IOException {
        int count = parcel.to - parcel.from;
        boolean halve = false;
        try (Response response = client.call(parcel.request())) {
            if (REFUSED.contains(response.code())) {
                halve = count > 1;
                if (!halve) {
                    rejects.reject(
                            parcel.batch,
                            parcel.from,
                            "the server refused it with status " + response.code(),
                            client.excerpt(response));
                }
            } else if (!response.isSuccessful()) {
                throw client.refusal(response);
            }
        }
        if (halve) {
            post(new Parcel(parcel.batch, parcel.from, count / 2), rejects);
            post(new Parcel(parcel.batch, parcel.from + count / 2, count - count / 2), rejects);
        }
        progress.rows = parcel.to;
    }

    /** The records of one request, packed by the thread that first asks for it. */
    private final class Parcel {
        final Batch batch;
        final int from;
        final int to;
        private @Nullable Request request;

        Parcel(Batch batch, int from, int most) {
            this.batch = batch;
            this.from = from;
            this.to = Math.min(from + most, batch.size());
        }

        synchronized Request request() {
            if (request == null) {
                byte[] body = body();
                request = client.request()
                        .header("Content-Type", shape.contentType())
                        .header("Idempotency-Key", shape.keying().apply(key(body)))
                        .method(shape.method(), RequestBody.create(body))
                        .build();
            }
            return request;
        }

        private byte[] body() {
            int[] rows = new int[to - from];
            Arrays.setAll(rows, i -> from + i);
            synchronized (encoder) {
                Encoder.Encoded records = encoder.encode(batch.select(rows, rows.length));
                int length = records.length() - (shape.records() == 1 ? records.lineEndLength() : 0);
                byte[] body = Arrays.copyOf(preamble, preamble.length + length);
                System.arraycopy(records.bytes(), 0, body, preamble.length, length);
                return body;
            }
        }

        /** The first and the last record place a body in the stream, and its checksum stands for those between. */
        private String key(byte[] body) {
            if (to - from == 1) {
                return batch.eventId(from);
            }
            CRC32C checksum = new CRC32C();
            checksum.update(body);
            long content = (long) body.length << 32 | checksum.getValue();
            return batch.eventId(from) + "-"
                    + HexFormat.of().toHexDigits(Hash.combine(batch.eventHash(to - 1), content));
        }
    }

    @Override
    public void close() {
        packer.shutdownNow();
        client.close();
    }
}
