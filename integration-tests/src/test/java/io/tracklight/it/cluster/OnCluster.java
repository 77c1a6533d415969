package io.tracklight.it.cluster;

import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import io.tracklight.testkit.storm.StormDaemons;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests on a real cluster. The tag has them run in a network namespace. */
@Tag("cluster")
abstract class OnCluster {
    @RegisterExtension
    @Order(1)
    final Tracklight tracklight = new Tracklight();

    /** Second, so that the workers have ended before their folder is removed. */
    @RegisterExtension
    @Order(2)
    final StormCluster cluster = new StormCluster();

    /** A file in the test's folder, by the absolute path that a worker needs. */
    final Path here(String name) {
        return tracklight.folder().resolve(name);
    }

    /** Submits a model, with its state in the folder {@code state}. */
    final Command submit(String model, String... options) {
        List<String> always =
                List.of("submit", model, "--nimbus", StormDaemons.NIMBUS, "--checkpoint-dir=" + here("state"));
        return tracklight.start(always, options).awaitExit();
    }
}
