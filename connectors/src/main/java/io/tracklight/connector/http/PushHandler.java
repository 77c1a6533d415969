package io.tracklight.connector.http;

import io.tracklight.connector.net.Linger;
import io.tracklight.data.Bytes;
import io.tracklight.node.Causes;
import io.tracklight.node.Inlet;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPInputStream;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Journals the body of each request that fits the rules, and only then answers. */
final class PushHandler extends Handler.Abstract {
    private static final int READ_BYTES = 16 * 1024;
    private static final long LEAST_BUDGET = 32 << 20;

    private final PushRules rules;
    private final TaskContext task;
    private final Inlet inlet;
    private final Linger linger = new Linger();

    /** The bytes that bodies on their way in may still take, however many clients there are. */
    private final AtomicLong budget;

    private final AtomicLong written = new AtomicLong();
    private final Object syncing = new Object();
    private long synced;

    private int underWay;
    private boolean stopping;

    /** An answer other than 200. */
    private static final class Refusal extends Exception {
        private final int status;

        Refusal(int status, String words) {
            super(words, null, false, false);
            this.status = status;
        }
    }

    PushHandler(PushRules rules, TaskContext task, Inlet inlet) {
        this.rules = rules;
        this.task = task;
        this.inlet = inlet;
        budget = new AtomicLong(Math.max(LEAST_BUDGET, 2L * rules.bodyLimit().bytes()));
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        Callback answered = Callback.from(callback, this::leave);
        try {
            enter();
            check(request);
            take(request);
            response.write(true, null, answered);
        } catch (Refusal refusal) {
            refuse(refusal, response, answered);
        }
        return true;
    }

    private void refuse(Refusal refusal, Response response, Callback answered) {
        task.warn("refused a request with status " + refusal.status + ": " + refusal.getMessage());
        response.setStatus(refusal.status);
        HttpFields.Mutable headers = response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/plain; charset=utf-8");
        switch (refusal.status) {
            case 401 -> headers.put(HttpHeader.WWW_AUTHENTICATE, "Basic realm=\"Tracklight\"");
            case 405 -> headers.put(HttpHeader.ALLOW, "POST, PUT");
            case 429, 503 -> headers.put(HttpHeader.RETRY_AFTER, 1);
            default -> {}
        }
        Content.Sink.write(response, true, refusal.getMessage() + "\n", answered);
    }

    private void check(Request request) throws Refusal {
        HttpFields headers = request.getHeaders();
        if (!rules.admits(
                headers.get(HttpHeader.AUTHORIZATION), request.getHttpURI().getQuery())) {
            throw new Refusal(401, "the token is missing or wrong");
        } else if (rules.token().isEmpty() && headers.contains(HttpHeader.ORIGIN)) {
            throw new Refusal(403, "web pages may send records only where the node has a `token`");
        } else if (!rules.allowsPath(request.getHttpURI().getDecodedPath())) {
            throw new Refusal(404, "records go to " + rules.path().orElseThrow());
        } else if (!request.getMethod().equals("POST") && !request.getMethod().equals("PUT")) {
            throw new Refusal(405, "records come with POST or PUT");
        } else if (!rules.allowsContentType(headers.get(HttpHeader.CONTENT_TYPE))) {
            throw new Refusal(
                    415, "the content type must be " + rules.contentType().orElseThrow());
        } else if (request.getLength() > rules.bodyLimit().bytes()) {
            throw tooLarge();
        }
    }

    private Refusal tooLarge() {
        return new Refusal(413, "the body has " + rules.bodyLimit().excess());
    }

    private void take(Request request) throws Refusal {
        Bytes body = new Bytes(0);
        try {
            read(request, body);
            if (inlet.isFull()) {
                throw new Refusal(429, "the stream is behind");
            }
            journal(Request.getRemoteAddr(request), body);
            linger.served();
        } finally {
            budget.addAndGet(body.size());
        }
    }

    private void read(Request request, Bytes body) throws Refusal {
        int step = request.getLength() < 0 ? READ_BYTES : (int) Math.min(request.getLength() + 1, 4 * READ_BYTES);
        try (InputStream in = unpacked(request)) {
            for (int count; (count = in.read(body.reserve(step), body.size(), step)) >= 0; ) {
                body.resize(body.size() + count);
                if (budget.addAndGet(-count) < 0) {
                    throw new Refusal(429, "too many large bodies are coming in at once");
                } else if (body.size() > rules.bodyLimit().bytes()) {
                    throw tooLarge();
                }
            }
        } catch (IOException e) {
            throw new Refusal(400, "the body broke off, or cannot be unpacked");
        }
    }

    private static InputStream unpacked(Request request) throws IOException, Refusal {
        String encoding = request.getHeaders().get(HttpHeader.CONTENT_ENCODING);
        if (encoding == null || encoding.equalsIgnoreCase("identity")) {
            return Request.asInputStream(request);
        } else if (encoding.equalsIgnoreCase("gzip")) {
            return new GZIPInputStream(Request.asInputStream(request), READ_BYTES);
        }
        throw new Refusal(415, "the only content encoding is gzip");
    }

    private void journal(String peer, Bytes body) throws Refusal {
        try {
            inlet.message(peer, body.array(), 0, body.size());
            long mine = written.incrementAndGet();
            synchronized (syncing) {
                // One sync serves all who wrote while the one before it ran.
                if (synced < mine) {
                    long all = written.get();
                    inlet.sync();
                    synced = all;
                }
            }
        } catch (IOException e) {
            throw new Refusal(503, "the journal cannot be written: " + Causes.of(e));
        }
    }

    private synchronized void enter() throws Refusal {
        underWay++;
        if (stopping) {
            throw new Refusal(503, "the run is stopping");
        }
    }

    private synchronized void leave() {
        underWay--;
        notifyAll();
    }

    /** Takes no more if the clients of a {@code --once} run are done, and says whether they are. */
    synchronized boolean stopIfQuiet() {
        stopping |= underWay == 0 && linger.isOver();
        return stopping;
    }

    /** Takes no more, and waits for the requests under way. */
    synchronized void stopWithin(long millis) {
        stopping = true;
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        try {
            while (underWay > 0 && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
