package io.tracklight.benchmarks.storm;

import io.tracklight.benchmarks.job.Job;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;

/** Kills the benchmark's topology at once, whoever submitted it. {@code storm kill} is not in Storm's client jar. */
public final class StormKill {
    private StormKill() {}

    public static void main(String[] arguments) throws Exception {
        KillOptions now = new KillOptions();
        now.set_wait_secs(0);
        try (NimbusClient nimbus =
                NimbusClient.Builder.withConf(Utils.readStormConfig()).build()) {
            nimbus.getClient().killTopologyWithOpts(Job.NAME, now);
        }
    }
}
