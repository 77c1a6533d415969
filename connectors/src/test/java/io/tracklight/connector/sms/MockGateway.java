package io.tracklight.connector.sms;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import io.tracklight.testkit.net.WebServer;
import java.io.Closeable;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** Answers as the SMS gateway does, and sends nothing. It forbids texts that hold {@link #FORBIDDEN}. */
final class MockGateway implements Closeable {
    static final String FORBIDDEN = "forbidden";

    private final WebServer server = new WebServer(this::answer);
    private final List<Map<String, String>> sent = new CopyOnWriteArrayList<>();

    /** In place of the next answers. An empty one sends the message, and hangs up. */
    final Queue<String> nextAnswers = new ConcurrentLinkedQueue<>();

    MockGateway() throws IOException {}

    private void answer(HttpExchange exchange) throws IOException {
        Map<String, String> form = new HashMap<>();
        for (String field : WebServer.body(exchange).split("&", -1)) {
            String[] parts = field.split("=", 2);
            form.put(parts[0], URLDecoder.decode(parts[1], UTF_8));
        }
        String usual = form.getOrDefault("smsText", "").contains(FORBIDDEN) ? "-14" : "1";
        String answer = Objects.requireNonNullElse(nextAnswers.poll(), usual);
        if (answer.equals("1") || answer.isEmpty()) {
            sent.add(form);
        }
        if (answer.isEmpty()) {
            throw new IOException("hangs up");
        }
        WebServer.answer(exchange, 200, answer + "\r\n");
    }

    static String keys(int port) {
        return "'url': 'http://127.0.0.1:" + port + "/', 'user': 'fleet', 'apiKey': 'k&y',"
                + " 'phoneNumbers': ['138 0000 0000', 13900000000]";
    }

    int port() {
        return server.port();
    }

    List<Map<String, String>> sent() {
        return sent;
    }

    List<String> texts() {
        return sent.stream().map(form -> form.getOrDefault("smsText", "")).toList();
    }

    @Override
    public void close() {
        server.close();
    }
}
