package io.tracklight.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import io.tracklight.it.tracks.TrackModels;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills a run of every track node, and restarts it with other parallelism and pacing. */
class TracksCrashIT {
    private static final String STATE = "'sparkParameter': {'checkPointDir': '${OUT}/state', 'interval': 150}, ";

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    private final SplittableRandom random = FaultPlan.random();

    @ParameterizedTest
    @ValueSource(ints = {0, 10})
    void nothingIsLostOrInvented(int secondsLate) throws IOException {
        String lateness = secondsLate == 0 ? "" : "'allowedLateness': '" + secondsLate + "s', ";
        // Some records come later than is allowed.
        tracklight.write("in.csv", TrackModels.wanderers(random.nextLong(), 1000, secondsLate + 3));
        tracklight.write("m.streaming", TrackModels.everyNode(STATE, lateness, "'eventIdFieldName': 'event', "));
        start("fault-free", 0).exitsWith(0);
        long whole = Files.size(tracklight.folder().resolve("fault-free/Measured"));
        File measured = tracklight.folder().resolve("out/Measured").toFile();

        File committed =
                tracklight.folder().resolve("out/state/m/current/committed").toFile();
        int kills = FaultPlan.share(10);
        for (int kill = 1; kill <= kills; kill++) {
            long target = whole * kill / (kills + 2);
            start("out", random.nextInt(50, 150))
                    .awaitThat(run -> measured.length() >= target && committed.exists())
                    .kill();
        }
        assertThat(start("out", 0).exitsWith(0).err()).containsIgnoringCase("resum");

        for (String output : TrackModels.OUTPUTS) {
            Path folder = tracklight.folder();
            Verdict.of(folder.resolve("fault-free/" + output), folder.resolve("out/" + output))
                    .assertKept();
        }
    }

    private Command start(String out, int rows) {
        String tasks = "TASKS=" + random.nextInt(1, 5);
        return tracklight.start(
                "run", "m.streaming", "--once", "--set", "OUT=" + out, "--set", "ROWS=" + rows, "--set", tasks);
    }
}
