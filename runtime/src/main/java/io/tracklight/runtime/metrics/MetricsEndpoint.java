package io.tracklight.runtime.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.tracklight.node.Causes;
import io.tracklight.node.NodeFailure;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Answers {@code GET /metrics}. */
public final class MetricsEndpoint implements AutoCloseable {
    private static final int THREADS = 4;
    private static final int NO_BODY = -1;

    private final HttpServer server;
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);

    /** Throws {@link NodeFailure} if it cannot listen there. */
    public MetricsEndpoint(String host, int port, Gauges gauges) {
        // Otherwise a client that stops in mid-request keeps its thread for ever.
        System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "10");
        try {
            server = HttpServer.create(new InetSocketAddress(host, port), 0);
        } catch (IOException | IllegalArgumentException e) {
            throw new NodeFailure("cannot offer metrics on " + host + ":" + port + ": " + Causes.of(e)
                    + ". Choose another `metricsPort` or `metricsAddress`");
        }
        server.setExecutor(threads);
        server.createContext("/", exchange -> answer(exchange, gauges));
        server.start();
    }

    private static void answer(HttpExchange exchange, Gauges gauges) throws IOException {
        try (exchange) {
            if (!exchange.getRequestURI().getPath().equals("/metrics")) {
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_NOT_FOUND, NO_BODY);
            } else if (!exchange.getRequestMethod().equals("GET")) {
                exchange.getResponseHeaders().set("Allow", "GET");
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_BAD_METHOD, NO_BODY);
            } else {
                byte[] text = gauges.text().getBytes(UTF_8);
                exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, text.length);
                exchange.getResponseBody().write(text);
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
