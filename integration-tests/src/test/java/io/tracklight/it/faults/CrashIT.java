package io.tracklight.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import io.tracklight.state.checkpoint.Checkpoints;
import io.tracklight.state.checkpoint.Manifest;
import io.tracklight.state.store.FolderStore;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Kills a local run again and again, and restarts it with other parallelism and pacing. */
class CrashIT {
    private static final int RECORDS = 150_000;
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    private final SplittableRandom random = FaultPlan.random();
    private final Set<File> damaged = new HashSet<>();

    private enum Fault {
        KILL,
        KILL_IN_CHECKPOINT,
        KILL_AND_DAMAGE,
        STOP
    }

    @Test
    void nothingIsLostOrInvented() throws Exception {
        Map<Fault, Integer> injected = new TreeMap<>();
        int faults = 0;
        int repeated = 0;
        for (int round = 0; faults < FaultPlan.share(70); round++) {
            Scene scene = new Scene(tracklight, "round" + round, random.nextLong(), RECORDS, Scene.fileToFile(""));
            while (faults < FaultPlan.share(70) && !Scene.hasReached(scene.out(), RECORDS - 30_000)) {
                Fault fault = Fault.values()[faults++ % 7 % 4];
                injected.merge(inject(fault, scene), 1, Integer::sum);
            }
            scene.start("--once", "TASKS=" + random.nextInt(1, 6)).exitsWith(0);
            repeated += scene.verdict().assertKept().repeated();
            assertThat(new HashSet<>(rejectedPlaces(scene))).hasSize(RECORDS / 1000);
            assertThat(scene.checkpoints()).hasSizeLessThanOrEqualTo(2);
        }
        System.out.println(faults + " faults " + injected + ": 0 lost, 0 invented, 0 torn, " + repeated + " repeated");
        assertThat(repeated)
                .as("records that a kill caught between checkpoints")
                .isPositive();
    }

    /** Returns the fault that it came to: a checkpoint may finish before the kill lands. */
    private Fault inject(Fault fault, Scene scene) throws Exception {
        File out = scene.out().toFile();
        long target = out.length() + random.nextInt(1, 1_500_000);
        Command run = scene.start(
                "TASKS=" + random.nextInt(1, 6),
                "ROWS=" + random.nextInt(100, 900),
                "INTERVAL=" + random.nextInt(20, 200));
        assertThat(Scene.watch(PATIENCE, () -> out.length() >= target))
                .as("%s", run)
                .isTrue();
        if (fault == Fault.STOP) {
            run.signal("TERM").exitsWith(0);
            return fault;
        }
        if (fault == Fault.KILL_IN_CHECKPOINT) {
            Scene.watch(Duration.ofSeconds(1), () -> isInCheckpoint(scene));
        }
        run.kill();
        List<File> committed = scene.committedCheckpoints();
        if (fault == Fault.KILL_AND_DAMAGE && committed.size() >= 2 && bothAreSound(scene)) {
            File[] files = committed.get(committed.size() - 1).listFiles();
            Arrays.sort(files);
            Path victim = files[random.nextInt(files.length)].toPath();
            Files.write(victim, Arrays.copyOf(Files.readAllBytes(victim), random.nextInt((int) Files.size(victim))));
            damaged.add(victim.getParent().toFile());
            return fault;
        }
        return isInCheckpoint(scene) ? Fault.KILL_IN_CHECKPOINT : Fault.KILL;
    }

    private boolean bothAreSound(Scene scene) {
        return Collections.disjoint(damaged, scene.committedCheckpoints());
    }

    private static boolean isInCheckpoint(Scene scene) {
        List<File> all = scene.checkpoints();
        return !all.isEmpty() && !new File(all.get(all.size() - 1), "manifest").exists();
    }

    private static List<String> rejectedPlaces(Scene scene) throws IOException {
        List<String> places = new ArrayList<>();
        ObjectMapper json = new ObjectMapper();
        for (String line : Files.readAllLines(scene.deadLetters())) {
            places.add(json.readTree(line).get("place").asText());
        }
        return places;
    }

    /** The control: a system that keeps its place in the input but forgets its fences, as many do. */
    @Test
    void theSuiteFailsWithRecoverySwitchedOff() throws Exception {
        Scene scene = new Scene(tracklight, "control", 1, 60_000, Scene.fileToFile(""));
        scene.start("ROWS=200")
                .awaitThat(run -> Scene.hasReached(scene.out(), 15_000)
                        && !scene.committedCheckpoints().isEmpty())
                .kill();
        Checkpoints checkpoints = new Checkpoints(new FolderStore(scene.state()));
        Manifest saved = checkpoints.newestSound(warning -> {}).orElseThrow();
        checkpoints.commit(new Manifest(saved.id(), saved.committed(), saved.partsOf("Feed")));

        scene.start("--once").exitsWith(0);

        Verdict verdict = scene.verdict();
        assertThat(verdict.invented()).isPositive();
        assertThat(verdict.lost()).isPositive();
    }
}
