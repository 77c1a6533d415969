package io.tracklight.it.faults;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.it.Command;
import io.tracklight.it.Machine;
import io.tracklight.it.Tracklight;
import io.tracklight.testkit.Prerequisite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The output, the state and the dead letters share a small disk, which fills up. */
class FullDiskIT {
    private static final int RECORDS = 40_000;

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    private final SplittableRandom random = FaultPlan.random();

    @Test
    void theRunWaitsForRoomAndTearsNoLine() throws Exception {
        int faults = Math.max(2, FaultPlan.share(5));
        for (int fault = 0; fault < faults; fault++) {
            Scene scene = new Scene(tracklight, "disk" + fault, random.nextLong(), RECORDS, Scene.fileToFile(""));
            Path disk = Files.createDirectory(scene.folder.resolve("disk"));
            Prerequisite.require(
                    "the right to mount a tmpfs",
                    Machine.succeeds("mount", "-t", "tmpfs", "-o", "size=48m", "tmpfs", disk.toString()));
            try {
                fillAndFree(scene, disk, fault % 2 == 1);
            } finally {
                Machine.succeeds("umount", "--lazy", disk.toString());
            }
        }
        System.out.println(faults + " full disks: 0 lost, 0 invented, 0 torn");
    }

    private void fillAndFree(Scene scene, Path disk, boolean killWhileFull) throws Exception {
        Path out = disk.resolve("out.jsonl");
        String[] options = {"--once", "ROWS=200", "TASKS=2", "OUT=" + out, "STATE=" + disk};
        int step = random.nextInt(1000, RECORDS / 4);
        Command run = scene.start(options).awaitThat(command -> Scene.hasReached(out, step));

        Path ballast = disk.resolve("ballast");
        // Or on a busy machine the run is over before the disk is full.
        run.signal("STOP");
        assertThatThrownBy(() -> Files.write(ballast, new byte[48 << 20])).hasMessageContaining("No space left");
        run.signal("CONT").awaitThat(command -> command.err().contains("No space left"));
        if (killWhileFull) {
            run.kill();
        }
        Files.delete(ballast);

        (killWhileFull ? scene.start(options) : run).exitsWith(0);
        Verdict.of(scene.faultFree, out).assertKept();
    }
}
