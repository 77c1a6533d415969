package io.tracklight.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.it.Command;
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
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Kills a run while its fence file keeps changing. */
class FenceChangeCrashIT {
    private static final int OBJECTS = 40;
    private static final int RECORDS = 60_000;
    private static final ObjectMapper JSON = new ObjectMapper();

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    private Path out() {
        return tracklight.folder().resolve("out.jsonl");
    }

    /** Every object stands in the one fence of each version, so each record shows which version it met. */
    private void publish(int version) throws IOException {
        Path draft = tracklight.write("draft", """
                {"type": "Feature", "properties": {"code": "v%d"},
                 "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [2, 0], [2, 2], [0, 2], [0, 0]]]}}""".formatted(version));
        Files.move(draft, tracklight.folder().resolve("fences.geojson"), StandardCopyOption.ATOMIC_MOVE);
    }

    private Command start(int tasks, int rows, String... more) {
        List<String> words =
                new ArrayList<>(List.of("run", "model.streaming", "--set", "TASKS=" + tasks, "--set", "ROWS=" + rows));
        words.addAll(List.of(more));
        return tracklight.start(words.toArray(String[]::new));
    }

    @Test
    void eachRecordMeetsOneVersionInEveryTaskAndOnEveryReplay() throws IOException {
        tracklight.write(
                "track.csv",
                IntStream.range(0, RECORDS)
                        .mapToObj(step -> "bus-" + step % OBJECTS + "," + step + ",1,1,9\n")
                        .collect(Collectors.joining()));
        // No checkpoint comes but for a change, so each kill leaves much to replay.
        tracklight.write(
                "model.streaming",
                Fleet.model(Fleet.fileFeed(), Map.of("Out", Fleet.fileSender("out.jsonl")), "")
                        .replace("${INTERVAL:-100}", "1h")
                        .replace("\"fenceID\"", "\"reloadEvery\": 20, \"fenceID\""));
        SplittableRandom random = FaultPlan.random();
        int version = 0;
        for (int kill = 0; kill < 2; kill++) {
            // This one is waiting when the run starts, and must wait on until the replay is over.
            publish(++version);
            Command run = start(random.nextInt(1, 5), 5);
            awaitVersion(run, version);
            publish(++version);
            awaitVersion(run, version);
            long length = out().toFile().length();
            run.awaitThat(same -> out().toFile().length() > length + 80_000);
            if (kill == 1) {
                // This kill falls close to the checkpoint that makes a change.
                publish(++version);
                run.awaitThat(same -> same.err().split("1 removed", -1).length > 3);
            }
            run.kill();
        }
        publish(++version);
        start(2, 100_000, "--once").exitsWith(0);

        assertOneHistory();
    }

    private void awaitVersion(Command run, int version) {
        run.awaitThat(same -> read().contains("\"v" + version + "\""));
    }

    private String read() {
        try {
            return Files.exists(out()) ? Files.readString(out()) : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The output must be that of a run with no fault, in which each version took over at some one record. */
    private void assertOneHistory() throws IOException {
        List<String> lines = Files.readAllLines(out());
        Set<String> distinct = new LinkedHashSet<>(lines);
        Map<Integer, List<String>> events = new TreeMap<>();
        for (String line : distinct) {
            JsonNode record = JSON.readTree(line).get("properties");
            events.computeIfAbsent(record.get("step").asInt(), step -> new ArrayList<>())
                    .add(record.get("geoStatus").asText() + " "
                            + record.path("geoFenceId").asText());
        }
        assertThat(events).hasSize(RECORDS);
        int[] versions = new int[RECORDS];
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
