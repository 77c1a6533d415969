package io.tracklight.benchmarks.job;

import java.net.URI;

/** A job's input or output that is no file: {@code kafka://HOST:PORT/TOPIC} or {@code tcp://HOST:PORT}. */
public record Address(String host, int port, String topic) {
    public static boolean isKafka(String text) {
        return text.startsWith("kafka:");
    }

    public static boolean isSocket(String text) {
        return text.startsWith("tcp:");
    }

    public static Address of(String text) {
        URI uri = URI.create(text);
        return new Address(uri.getHost(), uri.getPort(), uri.getPath().replace("/", ""));
    }

    public String server() {
        return host + ":" + port;
    }
}
