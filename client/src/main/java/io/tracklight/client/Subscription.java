package io.tracklight.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A listener's connection to a layer, which is made again after each failure until it is closed. */
public final class Subscription implements AutoCloseable {
    private static final long FIRST_WAIT_MILLIS = 100;
    private static final long LONGEST_WAIT_MILLIS = 5000;

    /** The studio pings three times in this time. */
    private static final long SILENCE_SECONDS = 60;

    private final WebSocket.Builder sockets;
    private final URI url;
    private final LayerListener listener;
    private final Thread thread = new Thread(this::keepListening, "tracklight-listener");
    private long waitMillis = FIRST_WAIT_MILLIS;
    private volatile boolean closed;

    /** Hands the listener's thread each message, the end as an exception, and an empty text for a ping. */
    private static final class Inbox implements WebSocket.Listener {
        final BlockingQueue<Callable<String>> arrivals = new LinkedBlockingQueue<>();
        private final StringBuilder message = new StringBuilder();

        @Override
        public @Nullable CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
            message.append(text);
            if (last) {
                String whole = message.toString();
                arrivals.add(() -> whole);
                message.setLength(0);
            }
            socket.request(1);
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onPing(WebSocket socket, ByteBuffer payload) {
            arrivals.add(() -> "");
            socket.request(1);
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onClose(WebSocket socket, int code, String reason) {
            onError(socket, new IOException("the studio closed it with code " + code + " " + reason));
            return null;
        }

        @Override
        public void onError(WebSocket socket, Throwable error) {
            arrivals.add(() -> {
                throw new IOException("the connection is lost: " + error.getMessage(), error);
            });
        }
    }

    Subscription(WebSocket.Builder sockets, URI url, LayerListener listener) {
        this.sockets = sockets;
        this.url = url;
        this.listener = listener;
    }

    Subscription start() {
        thread.start();
        return this;
    }

    private void keepListening() {
        try {
            while (!closed) {
                try {
                    listen();
                } catch (Exception e) {
                    if (!closed) {
                        listener.onError(e);
                        Thread.sleep(waitMillis);
                        waitMillis = Math.min(2 * waitMillis, LONGEST_WAIT_MILLIS);
                    }
                }
            }
        } catch (InterruptedException closing) {
            // Nothing is open between two tries.
        }
    }

    private void listen() throws Exception {
        Inbox inbox = new Inbox();
        CompletableFuture<WebSocket> opening = sockets.buildAsync(url, inbox);
        try {
            WebSocket socket = opening.get();
            while (!closed) {
                Callable<String> arrival = inbox.arrivals.poll(SILENCE_SECONDS, TimeUnit.SECONDS);
                if (arrival == null) {
                    throw new IOException("the studio has been silent for " + SILENCE_SECONDS + " s");
                }
                String message = arrival.call();
                if (!message.isEmpty()) {
                    tell(Decoding.JSON.readTree(message));
                    waitMillis = FIRST_WAIT_MILLIS;
                    socket.sendText("next", true).get();
                }
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof WebSocketHandshakeException refusal
                    ? new IOException(
                            "the studio answered " + refusal.getResponse().statusCode() + "; check the token", e)
                    : new IOException("cannot reach " + url.getAuthority() + ": " + e.getCause(), e);
        } finally {
            var unused = opening.thenAccept(WebSocket::abort);
        }
    }

    private void tell(JsonNode changes) {
        if (changes.path("reset").asBoolean()) {
            listener.onReset();
        }
        changes.path("features").forEach(feature -> listener.onFeature(Decoding.feature(feature)));
        changes.path("removed").forEach(id -> listener.onRemoved(id.asText()));
        changes.path("events").forEach(event -> listener.onFenceEvent(Decoding.event(event)));
    }

    /** Interrupts the listener's thread, which then ends. Until then that thread keeps the JVM running. */
    @Override
    public void close() {
        closed = true;
        thread.interrupt();
    }
}
