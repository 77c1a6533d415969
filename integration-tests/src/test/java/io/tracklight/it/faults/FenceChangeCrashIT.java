package io.tracklight.it.faults;

import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import java.io.IOException;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Kills a run while its fence file keeps changing. */
class FenceChangeCrashIT {
    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    private final SplittableRandom random = FaultPlan.random();

    @Test
    void eachRecordMeetsOneVersionInEveryTaskAndOnEveryReplay() throws Exception {
        FenceVersions fences = new FenceVersions(tracklight, 1);
        for (int kill = 0; kill < Math.max(2, FaultPlan.share(10)); kill++) {
            Command run = startWithNewVersion(fences);
            long written = fences.bytesWritten();
            run.awaitThat(same -> fences.bytesWritten() > written + 100_000);
            if (kill % 2 == 1) {
                // This kill falls close to the checkpoint that makes a change.
                int said = run.err().length();
                fences.publish();
                run.awaitThat(same -> same.err().indexOf("1 removed", said) >= 0);
            }
            run.kill();
        }
        startWithNewVersion(fences).signal("TERM").exitsWith(0);

        fences.assertOneHistory();
    }

    /** The version is there before the run starts, and must wait until the replay is over. */
    private Command startWithNewVersion(FenceVersions fences) throws IOException {
        fences.publish();
        return tracklight
                .start("run", FenceVersions.MODEL, "--set", "TASKS=" + random.nextInt(1, 5))
                .awaitThat(run -> fences.isInForce());
    }
}
