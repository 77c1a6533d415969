package io.tracklight.studio;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.tracklight.studio.web.WebServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.HashMap;
import java.util.Map;

/** Speaks HTTP over a bare socket, since clients do not let a test choose {@code Host} or leave a path as it is. */
public record Caller(int port, Map<String, String> headers) {
    public record Answer(int status, String head, String body) {
        public JsonNode json() throws IOException {
            return WebServer.JSON.readTree(body);
        }
    }

    public static Caller of(Studio studio) {
        int port = studio.address().getPort();
        return new Caller(port, Map.of("Host", "127.0.0.1:" + port, "Connection", "close"));
    }

    public Caller with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Caller(port, more);
    }

    public Caller withToken(String token) {
        return with("Authorization", "Bearer " + token);
    }

    public Answer get(String path) throws IOException {
        return send("GET", path, "");
    }

    public Answer send(String method, String path, String body) throws IOException {
        StringBuilder request = new StringBuilder(method + " " + path + " HTTP/1.1\r\n");
        with("Content-Length", String.valueOf(body.getBytes(UTF_8).length))
                .headers
                .forEach((name, value) -> request.append(name + ": " + value + "\r\n"));
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream().write((request + "\r\n" + body).getBytes(UTF_8));
            String[] parts = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            return new Answer(Integer.parseInt(parts[0].split(" ")[1]), parts[0], parts[1]);
        }
    }
}
