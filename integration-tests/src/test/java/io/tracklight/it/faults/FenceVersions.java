package io.tracklight.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.it.Tracklight;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A model whose fence file is replaced while it runs, and the judge of its output. */
public final class FenceVersions {
    public static final String MODEL = "versions.streaming";

    private static final int OBJECTS = 40;
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Tracklight tracklight;
    private int version;

    /** No checkpoint comes but for a change, so each kill leaves much to replay. */
    public FenceVersions(Tracklight tracklight, int workers) throws IOException {
        this.tracklight = tracklight;
        tracklight.write(
                "track.csv",
                IntStream.range(0, 100_000)
                        .mapToObj(step -> "bus-" + step % OBJECTS + "," + step + ",1,1,9\n")
                        .collect(Collectors.joining()));
        tracklight.write(
                MODEL,
                Fleet.model(Fleet.fileFeed(), Map.of("Out", Fleet.fileSender("out.jsonl")), "\"workers\": " + workers)
                        .replaceAll("track.csv|fences.geojson|out.jsonl", tracklight.folder() + "/$0")
                        .replace("${INTERVAL:-100}", "1h")
                        .replace("${ROWS:-1000000}", "5")
                        .replace("\"fenceID\"", "\"reloadEvery\": 20, \"fenceID\""));
    }

    private Path out() {
        return tracklight.folder().resolve("out.jsonl");
    }

    /** Every object stands in the one fence of each version, so each record shows which version it met. */
    public void publish() throws IOException {
        Path draft = tracklight.write("draft", """
                {"type": "Feature", "properties": {"code": "v%d"},
                 "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [2, 0], [2, 2], [0, 2], [0, 0]]]}}""".formatted(++version));
        Files.move(draft, tracklight.folder().resolve("fences.geojson"), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Whether some record has met the latest version. */
    public boolean isInForce() {
        return read().contains("\"v" + version + "\"");
    }

    public long bytesWritten() {
        return out().toFile().length();
    }

    private String read() {
        try {
            return Files.exists(out()) ? Files.readString(out()) : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Once the run has stopped cleanly, its output must be that of a run with no fault, in which each version took over at some one record. */
    public void assertOneHistory() throws IOException {
        List<String> lines = read().lines().toList();
        Set<String> distinct = new LinkedHashSet<>(lines);
        NavigableMap<Integer, List<String>> events = new TreeMap<>();
        for (String line : distinct) {
            JsonNode record = JSON.readTree(line).get("properties");
            events.computeIfAbsent(record.get("step").asInt(), step -> new ArrayList<>())
                    .add(record.get("geoStatus").asText() + " "
                            + record.path("geoFenceId").asText());
        }
        int[] versions = new int[events.size()];
        assertThat(events.lastKey()).as("the last step, with none missing").isEqualTo(versions.length - 1);
        events.forEach((step, found) -> {
            versions[step] = Integer.parseInt(found.get(found.size() - 1).replaceAll("\\D", ""));
            List<String> expected = List.of("ENTER v" + versions[step]);
            if (step >= OBJECTS) {
                int before = versions[step - OBJECTS];
                expected = before == versions[step]
                        ? List.of("INSIDE v" + before)
                        : List.of("EXIT v" + before, expected.get(0));
            }
            assertThat(found).as("step %d", step).isEqualTo(expected);
        });
        assertThat(versions).isSorted();
        assertThat(lines.size()).as("with the repeats").isGreaterThan(distinct.size());
    }
}
