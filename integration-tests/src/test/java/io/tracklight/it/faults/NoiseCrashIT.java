package io.tracklight.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Kills a geofence that has every option on. */
class NoiseCrashIT {
    private static final int RECORDS = 40_000;
    private static final String OPTIONS = """
            "exitBuffer": 3000, "accuracyFieldName": "within", "confirmAfter": "20s", "dwellAfter": "90s",
            "durationFieldName": "stay", "detectCrossing": true, "reasonFieldName": "why", "forgetAfter": "60s",
            "fenceCondition": "[fence.id] != 'zone-55' || [speed] > 10", "fenceID":""";

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @Test
    void nothingIsLostOrInvented() throws IOException {
        tracklight.write("track.csv", Fleet.csv(5, RECORDS));
        tracklight.write("fences.geojson", Fleet.fences());
        tracklight.write(
                "model.streaming",
                Fleet.model(Fleet.fileFeed(), Map.of("Out", Fleet.fileSender("${OUT}")), "")
                        .replace("\"fenceID\":", OPTIONS)
                        .replace("\"idFieldName\"", "\"timeFieldName\": \"time\", \"idFieldName\"")
                        .replace("\"4\", \"nType\": \"DOUBLE\"}", """
                                "4", "nType": "DOUBLE"},
                                {"name": "within", "expression": "[speed] * 50", "nType": "DOUBLE"},
                                {"name": "time", "expression": "toTime(1700000000000 + 10 * [step])", "nType": "DATETIME"}"""));
        Path expected = tracklight.folder().resolve("expected.jsonl");
        Path out = tracklight.folder().resolve("out.jsonl");
        start("OUT=" + expected, "--once", "--set", "STATE=fault-free").exitsWith(0);
        SplittableRandom random = FaultPlan.random();

        for (int kill = 1; kill <= 2; kill++) {
            long target = Math.max(out.toFile().length() + 1, Files.size(expected) * kill / 3);
            start("OUT=" + out, "--set", "ROWS=200", "--set", "TASKS=" + random.nextInt(1, 5))
                    .awaitThat(run -> out.toFile().length() >= target)
                    .kill();
        }
        start("OUT=" + out, "--once", "--set", "TASKS=3").exitsWith(0);

        Verdict.of(expected, out).assertKept();
        assertThat(Files.readString(expected))
                .contains("DWELL", "CROSS", "too vague", "not yet for 20 s", "less than 3000 m");
    }

    private Command start(String output, String... more) {
        return tracklight.start(List.of("run", "model.streaming", "--set", output), more);
    }
}
