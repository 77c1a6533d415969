package io.tracklight.it.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** What Prometheus would read from some ports. */
record Scrape(List<String> lines) {
    static Scrape of(int... ports) throws IOException {
        List<String> lines = new ArrayList<>();
        for (int port : ports) {
            try (InputStream in = URI.create("http://127.0.0.1:" + port + "/metrics")
                    .toURL()
                    .openConnection(Proxy.NO_PROXY)
                    .getInputStream()) {
                lines.addAll(new String(in.readAllBytes(), UTF_8).lines().toList());
            }
        }
        return new Scrape(lines);
    }

    /** Over the tasks of a node. */
    double sum(String metric, String node) {
        return lines.stream()
                .filter(line -> line.startsWith(metric + "{") && line.contains("node=\"" + node + "\""))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }
}
