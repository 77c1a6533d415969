package io.tracklight.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Holds counts, windows and trends to a plain reference, at any parallelism and through kills. */
class WindowsIT {
    private static final int RECORDS = 20_000;
    private static final ObjectMapper JSON = new ObjectMapper();

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    private final SplittableRandom random = FaultPlan.random();

    @Test
    void shuffledInputGivesTheReferencesRecordsAtAnyParallelismAndThroughKills() throws IOException {
        List<Readings.Reading> readings = Readings.of(random.nextLong(), RECORDS);
        tracklight.write("in.csv", Readings.csv(readings));
        tracklight.write("windows.streaming", Readings.model());

        run("one", 1, 1_000_000).exitsWith(0);
        run("four", 4, 1_000_000).exitsWith(0);
        File counted = tracklight.folder().resolve("killed/count").toFile();
        int kills = FaultPlan.share(15);
        long step = Files.size(tracklight.folder().resolve("one/count")) / 2 / kills;
        for (int kill = 1; kill <= kills; kill++) {
            long target = kill * step - random.nextLong(step / 2);
            run("killed", random.nextInt(1, 5), random.nextInt(30, 90))
                    .awaitThat(run -> counted.length() >= target)
                    .kill();
        }
        run("killed", 3, 1_000_000).exitsWith(0);

        PlainWindows reference = new PlainWindows(readings);
        for (String node : Readings.NODES.keySet()) {
            List<String> alone = lines("one", node);
            assertAgree(node, alone, reference.of(node));
            assertThat(sorted(lines("four", node))).as(node).isEqualTo(sorted(alone));
            assertThat(sorted(new HashSet<>(lines("killed", node)))).as(node).isEqualTo(sorted(new HashSet<>(alone)));
        }
    }

    @Test
    void aQuietFeedClosesItsWindowsAndLateRecordsBecomeDeadLetters() throws IOException {
        tracklight.write("inbox/first.csv", "a,1700000000\na,1700000001\na,1699999990\n");
        tracklight.write("quiet.streaming", """
                {"tracklight": {"deadLetters": "dead.jsonl"}, "stream": {"nodeDic": {
                  "Feed": {"className": "TextFileReceiver", "directoryPath": "inbox", "reader": {"className": "CSVFormatter"},
                    "metadata": {"idFieldName": "id", "timeFieldName": "time", "dateTimeFormat": "epochSeconds",
                      "fieldInfos": [{"name": "id", "source": "0", "nType": "TEXT"},
                                     {"name": "time", "source": "1", "nType": "DATETIME"}]}},
                  "Window": {"className": "WindowMapper", "size": "2s", "parallelism": 2, "prevNodes": ["Feed"]},
                  "Out": {"className": "ConsoleSender", "formatter": {"className": "CSVFormatter"}, "prevNodes": ["Window"]}}}}
                """);

        Command run = tracklight.start("run", "quiet.streaming").awaitThat(live -> live.out()
                .endsWith("\n"));

        assertThat(run.lines()).containsExactly("a,1700000000,1700000002,2");
        assertThat(tracklight.folder().resolve("dead.jsonl")).content().contains("late", "a,1699999990");
    }

    private Command run(String out, int tasks, int rows) {
        return tracklight.start(
                "run", "windows.streaming", "--once", "--set=OUT=" + out, "--set=TASKS=" + tasks, "--set=ROWS=" + rows);
    }

    private List<String> lines(String out, String node) throws IOException {
        return Files.readAllLines(tracklight.folder().resolve(out).resolve(node));
    }

    private static List<String> sorted(Collection<String> records) {
        return records.stream().sorted().toList();
    }

    private static void assertAgree(String node, List<String> lines, List<List<Object>> reference) throws IOException {
        List<String> actual = new ArrayList<>();
        Set<String> eventIds = new HashSet<>();
        for (String line : lines) {
            JsonNode record = JSON.readTree(line);
            assertThat(!record.has("event") || eventIds.add(record.get("event").asText()))
                    .as(line)
                    .isTrue();
            actual.add(rounded(record.valueStream()
                    .limit(reference.get(0).size())
                    .map(value -> value.isNumber() ? value.numberValue() : value.asText())));
        }
        assertThat(sorted(actual))
                .as(node)
                .isEqualTo(sorted(reference.stream()
                        .map(record -> rounded(record.stream()))
                        .toList()));
    }

    /** At a step that means of tenths never fall on. */
    private static String rounded(Stream<?> values) {
        return values.map(value ->
                        value instanceof Number number ? Math.round(number.doubleValue() * 1e3 * Math.PI) : value)
                .toList()
                .toString();
    }
}
