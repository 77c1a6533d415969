package io.tracklight.connector.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tracklight.connector.net.Loop;
import io.tracklight.connector.net.SizeLimit;
import io.tracklight.data.Bytes;
import io.tracklight.node.Causes;
import io.tracklight.node.Feed;
import io.tracklight.node.Inlet;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import okhttp3.Headers;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Fetches a document again and again, and journals each new one. */
final class Poller implements Loop.Step {
    private static final int PIECE_BYTES = 256 * 1024;

    private final Endpoint endpoint;
    private final WebClient client;
    private final Duration period;
    private final Answers answers;
    private final TaskContext task;
    private final Inlet inlet;
    private Request request;
    private boolean failing;

    /** How large documents may be, and whether the format needs each in one piece. */
    record Answers(SizeLimit limit, boolean areMessages) {}

    /** An answer that asking again at once would not mend. */
    private static final class Unusable extends Exception {
        Unusable(@Nullable String message) {
            super(message);
        }
    }

    private Poller(Endpoint endpoint, Duration period, Answers answers, TaskContext task, Inlet inlet) {
        this.endpoint = endpoint;
        this.period = period;
        this.answers = answers;
        this.task = task;
        this.inlet = inlet;
        client = new WebClient(endpoint);
        request = client.request().build();
    }

    static Feed start(Endpoint endpoint, Duration period, Answers answers, TaskContext task, Inlet inlet) {
        Poller poller = new Poller(endpoint, period, answers, task, inlet);
        Loop loop = Loop.start(poller, poller::close, task);
        return () -> Loop.stop(List.of(loop));
    }

    @Override
    public boolean run(Loop loop) throws IOException {
        long start = System.nanoTime();
        boolean wasFailing = failing;
        failing = true;
        try {
            poll();
            failing = false;
            if (wasFailing) {
                task.info(endpoint + " answers again");
            }
        } catch (Unusable e) {
            if (task.once()) {
                inlet.fail(new NodeFailure(Causes.of(e)));
                return false;
            }
            task.warn(Causes.of(e) + "; trying again at the next poll");
        }
        if (task.once()) {
            inlet.finish();
            return false;
        }
        loop.recovered();
        loop.pauseUntil(start + period.toNanos());
        return true;
    }

    private void poll() throws IOException, Unusable {
        try (Response response = client.call(request)) {
            if (response.code() == 304) {
                return;
            }
            if (WebClient.isBusy(response)) {
                throw client.refusal(response);
            }
            if (!response.isSuccessful()) {
                throw new Unusable(client.refusal(response).getMessage());
            }
            journal(document(response));
            request = conditionalOn(response);
        }
    }

    /** In pieces where the format allows, so that a large document becomes many batches and not one huge one. */
    private void journal(Bytes document) throws IOException, Unusable {
        if (document.size() == 0) {
            return;
        } else if (answers.areMessages()) {
            inlet.message(endpoint.toString(), document.array(), 0, document.size());
            return;
        }
        Inlet.Connection pieces = inlet.connect(endpoint.toString());
        int done = 0;
        try {
            while (done < document.size()) {
                int length = Math.min(document.size() - done, PIECE_BYTES);
                pieces.write(document.array(), done, length);
                done += length;
            }
        } catch (Inlet.Refused e) {
            throw new Unusable("cannot read the answer of " + endpoint + ": " + e.getMessage());
        } finally {
            pieces.end(done == document.size());
        }
    }

    private Bytes document(Response response) throws IOException, Unusable {
        Bytes body;
        try {
            body = client.buffer(
                    response, answers.limit().bytes(), answers.limit().key());
        } catch (WebClient.TooLarge e) {
            throw new Unusable(e.getMessage());
        }
        // The type alone proves nothing, since many scripts label their JSON and CSV as HTML.
        String start = new String(body.array(), 0, Math.min(body.size(), 512), UTF_8)
                .replace("\uFEFF", "")
                .strip();
        if (start.startsWith("<")
                && String.valueOf(response.header("Content-Type")).contains("html")) {
            throw new Unusable(
                    endpoint + " answered with a web page and not with data; check the URL and the credentials");
        }
        return body;
    }

    private Request conditionalOn(Response response) {
        Headers.Builder headers = client.request().build().headers().newBuilder();
        String tag = response.header("ETag");
        Instant modified = response.headers().getInstant("Last-Modified");
        Instant answered = response.headers().getInstant("Date");
        if (tag != null) {
            headers.addUnsafeNonAscii("If-None-Match", tag);
        } else if (modified != null && answered != null && modified.isBefore(answered)) {
            // A document from this very second could change again without its time changing.
            headers.addUnsafeNonAscii("If-Modified-Since", requireNonNull(response.header("Last-Modified")));
        }
        return client.request().headers(headers.build()).build();
    }

    @Override
    public void close() {
        client.close();
    }
}
