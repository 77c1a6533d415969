package io.tracklight.it.cluster;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.it.faults.Fleet;
import io.tracklight.it.studio.Browser;
import io.tracklight.it.studio.RunningStudio;
import io.tracklight.it.studio.RunsPage;
import io.tracklight.testkit.storm.StormDaemons;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StudioSubmitIT extends OnCluster {

    @RegisterExtension
    final Browser browser = new Browser();

    @Test
    void theWorkersOfASubmittedModelReportTheirFiguresAndFillALayer() throws Exception {
        tracklight.write("fences.geojson", Fleet.fences());
        Path track = tracklight.write("track.csv", "bus-1,0,0.5,0.5,20\nbus-2,1,0.5,0.5,fast\nbus-3,2,3.5,4.5,20\n");
        tracklight.write(
                "fleet.streaming",
                Fleet.model(
                        "\"className\": \"SingleTextFileReceiver\", \"filePath\": \"" + track + "\"",
                        Map.of("Map", "\"className\": \"DashboardSender\", \"layer\": \"buses\""),
                        "\"workers\": 2"));
        // With a host name, the workers need the token too.
        RunningStudio studio = RunningStudio.start(tracklight, "--host", "studio.example");
        RunsPage runs = new RunsPage(browser.open(studio.link("runs")));

        runs.press("Submit to a cluster")
                .fill("Nimbus", StormDaemons.NIMBUS)
                .fill("State folder", here("state").toString())
                .fill("Variables", "TASKS=2");
        Browser.screenshot(runs.page(), "runs-submit");
        runs.press("Submit");

        StormCluster.eventually().until(() -> runs.page().locator(".run-totals").isVisible());
        assertThat(runs.total("Rejected")).not().hasText("0");
        assertThat(runs.tab("Dead letters")).containsText("bus-2,1,0.5,0.5,fast");
        String items = studio.address() + "/ogc/collections/buses/items?token=" + studio.token();
        StormCluster.eventually()
                .untilAsserted(() ->
                        assertThat(runs.page().request().get(items).text()).contains("bus-1", "bus-3"));

        String token = runs.page()
                .request()
                .get(studio.address() + "/api/access?token=" + studio.token())
                .text()
                .replaceFirst(".*\"broadcast\":\"([^\"]+)\".*", "$1");
        assertThat(token).hasSize(32);
        assertThat(cluster.nimbus().getTopologyConf(cluster.idOf("fleet"))).doesNotContain(token);
    }
}
