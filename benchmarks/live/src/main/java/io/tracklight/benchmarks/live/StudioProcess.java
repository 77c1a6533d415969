package io.tracklight.benchmarks.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.benchmarks.harness.BenchmarkFailure;
import io.tracklight.benchmarks.harness.Vitals;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code tracklight studio}, with a history so small that it is being pruned while it is measured. */
final class StudioProcess implements AutoCloseable {
    static final String LAYER = "fleet";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int PATIENCE_MILLIS = 60_000;

    private final Process process;
    private final URI address;

    StudioProcess(Path checkout, Path folder, String heap) throws IOException {
        ProcessBuilder command = new ProcessBuilder(
                checkout.resolve("tracklight").toString(),
                "studio",
                "--port",
                "0",
                "--history-size",
                "128MB",
                folder.toString());
        command.environment().merge("TRACKLIGHT_OPTS", "-Xmx" + heap, (theirs, ours) -> theirs + " " + ours);
        process = command.redirectErrorStream(true).start();
        BufferedReader output = process.inputReader(UTF_8);
        address = awaitAddress(output);
        Thread echo = new Thread(() -> output.lines().skip(1).forEach(System.err::println));
        echo.setDaemon(true);
        echo.start();
    }

    private static URI awaitAddress(BufferedReader output) throws IOException {
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            Matcher link = Pattern.compile("http://[\\d.:]+").matcher(line);
            if (link.find()) {
                return URI.create(link.group());
            }
            System.err.println(line);
        }
        throw new BenchmarkFailure("the studio did not start");
    }

    URI address() {
        return address;
    }

    JsonNode summary() throws IOException {
        return JSON.readTree(get("/api/layers/" + LAYER));
    }

    byte[] items(Fleet.Box box) throws IOException {
        return get("/ogc/collections/" + LAYER + "/items?limit=10000&bbox=" + box.format("%s,%s,%s,%s"));
    }

    /** The updates that the features in a box have, in order. */
    List<Long> updatesIn(Fleet.Box box) throws IOException {
        return JSON.readTree(items(box)).findValuesAsText("update").stream()
                .map(update -> Long.parseLong(update.substring(1)))
                .sorted()
                .toList();
    }

    private byte[] get(String path) throws IOException {
        URLConnection connection = address.resolve(path).toURL().openConnection();
        connection.setReadTimeout(PATIENCE_MILLIS);
        try (InputStream in = connection.getInputStream()) {
            return in.readAllBytes();
        }
    }

    double cpuSeconds() {
        return process.info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
    }

    /** Collects garbage first, which stops the studio for a moment. */
    long liveHeapMegabytes() throws IOException {
        return (long) new Vitals(process.toHandle()).liveHeapMegabytes();
    }

    long peakResidentMegabytes() throws IOException {
        return (long) new Vitals(process.toHandle()).peakMegabytes();
    }

    @Override
    public void close() {
        process.toHandle().destroy();
        process.onExit()
                .completeOnTimeout(process, PATIENCE_MILLIS, TimeUnit.MILLISECONDS)
                .join();
        process.destroyForcibly();
    }
}
