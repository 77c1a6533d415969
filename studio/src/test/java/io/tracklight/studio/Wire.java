package io.tracklight.studio;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.tracklight.studio.web.WebServer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A WebSocket to a studio. */
public final class Wire implements WebSocket.Listener, AutoCloseable {
    private static final HttpClient CLIENT = HttpClient.newHttpClient();
    private static final long PATIENCE_SECONDS = 60;

    private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
    private final CompletableFuture<String> ending = new CompletableFuture<>();
    private final StringBuilder partial = new StringBuilder();
    private final WebSocket socket;
    private volatile CompletableFuture<Void> pong = new CompletableFuture<>();

    public Wire(Studio studio, String path) {
        socket = CLIENT.newWebSocketBuilder()
                .buildAsync(URI.create("ws://" + studio.address().getAuthority() + path), this)
                .join();
    }

    public static Wire dataFlow(Studio studio, String layer, String end) {
        return new Wire(studio, "/iserver/services/" + layer + "/dataflow/" + end);
    }

    /** Returns once the layer has taken the messages, which may have {@code '} for {@code "}. */
    public static void broadcast(Studio studio, String layer, String... messages) throws Exception {
        try (Wire wire = dataFlow(studio, layer, "broadcast")) {
            for (String message : messages) {
                wire.send(message.replace('\'', '"'));
            }
            wire.awaitRead();
        }
    }

    /** A point with those members in its {@code properties}. */
    public static String point(double x, double y, String properties) {
        return ("{'type':'Feature','properties':{" + properties + "},'geometry':{'type':'Point','coordinates':[" + x
                        + "," + y + "]}}")
                .replace('\'', '"');
    }

    /** The same message with an event time. */
    public static String at(String time, String message) {
        return "{\"time\":\"" + time + "\"," + message.substring(1);
    }

    public Wire send(String message) {
        socket.sendText(message, true).join();
        return this;
    }

    public void awaitRead() throws Exception {
        pong = new CompletableFuture<>();
        socket.sendPing(ByteBuffer.allocate(0)).join();
        pong.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    }

    public String next() throws InterruptedException {
        return requireNonNull(messages.poll(PATIENCE_SECONDS, TimeUnit.SECONDS), "no message came");
    }

    public JsonNode nextJson() throws Exception {
        return WebServer.JSON.readTree(next());
    }

    /** The code and the reason with which the studio closes. */
    public String ending() throws Exception {
        return ending.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    }

    @Override
    public CompletionStage<?> onText(WebSocket same, CharSequence text, boolean last) {
        partial.append(text);
        if (last) {
            messages.add(partial.toString());
            partial.setLength(0);
        }
        same.request(1);
        return null;
    }

    @Override
    public CompletionStage<?> onPong(WebSocket same, ByteBuffer payload) {
        pong.complete(null);
        same.request(1);
        return null;
    }

    @Override
    public CompletionStage<?> onClose(WebSocket same, int code, String reason) {
        ending.complete(code + " " + reason);
        return null;
    }

    @Override
    public void onError(WebSocket same, Throwable error) {
        ending.completeExceptionally(error);
    }

    @Override
    public void close() {
        socket.abort();
    }
}
