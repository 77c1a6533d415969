package io.tracklight.it.cluster;

import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import io.tracklight.it.faults.FaultPlan;
import java.io.File;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BrokerRestartIT {
    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @Test
    void aLocalRunLosesAndInventsNothing() throws Exception {
        File output = tracklight.folder().resolve("out.jsonl").toFile();
        int restarts = FaultPlan.share(2);
        try (KafkaTraffic traffic =
                new KafkaTraffic(tracklight, FaultPlan.random().nextLong())) {
            Command run = tracklight.start("run", KafkaTraffic.MODEL, "--set", "TASKS=2");
            for (int restart = 0; restart < restarts; restart++) {
                long written = output.length();
                run.awaitThat(running -> output.length() > written + 100_000);
                traffic.restartBroker();
            }
            System.out.println(restarts + " broker restarts under a local run: " + traffic.judge());
            run.signal("TERM").exitsWith(0);
        }
    }
}
