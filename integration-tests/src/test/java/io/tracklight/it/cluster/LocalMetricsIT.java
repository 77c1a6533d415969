package io.tracklight.it.cluster;

import static io.tracklight.it.cluster.StormCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.it.Tracklight;
import io.tracklight.it.faults.Fleet;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LocalMetricsIT {
    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @Test
    void aRunOffersItsCountsOnceItsPortIsFree() throws IOException {
        tracklight.write("fences.geojson", Fleet.fences());
        tracklight.write("track.csv", Fleet.csv(1, 2000));
        int port;
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = taken.getLocalPort();
            tracklight.write(
                    "fleet.streaming",
                    Fleet.model(Fleet.fileFeed(), Map.of("Log", Fleet.fileSender("out")), "\"metricsPort\": " + port));
            assertThat(tracklight.run("run", "fleet.streaming").exitsWith(1).err())
                    .contains("cannot offer metrics on 127.0.0.1:" + port);
        }

        tracklight.start("run", "fleet.streaming", "--name", "the \"night\" shift");

        eventually()
                .ignoreExceptions()
                .untilAsserted(
                        () -> assertThat(Scrape.of(port).lines())
                                .containsSubsequence(
                                        "# TYPE tracklight_records_in_total counter",
                                        "tracklight_records_in_total{topology=\"the \\\"night\\\" shift\",node=\"Feed\",task=\"0\"} 2000",
                                        "tracklight_records_rejected_total{topology=\"the \\\"night\\\" shift\",node=\"Feed\",task=\"0\"} 2"));
    }
}
