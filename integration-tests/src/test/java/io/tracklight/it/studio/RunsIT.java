package io.tracklight.it.studio;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import io.tracklight.it.faults.Fleet;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RunsIT {
    private static final String MODEL = "night buses/fleet.streaming";

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @RegisterExtension
    final Browser browser = new Browser();

    @BeforeEach
    void writeModel() throws IOException {
        tracklight.write("night buses/fences.geojson", Fleet.fences());
        tracklight.write("night buses/in/1.csv", Fleet.csv(1, 1999) + "bus-1,0,1,1,<img src=x>\n");
        tracklight.write(
                MODEL,
                Fleet.model(
                        "\"className\": \"TextFileReceiver\", \"directoryPath\": \"${INPUT:-in}\"",
                        Map.of(
                                "Console",
                                "\"className\": \"ConsoleSender\", \"formatter\": {\"className\": \"CSVFormatter\"}",
                                "Absent",
                                """
                                "className": "SocketClientSender", "ip": "127.0.0.1", "port": 1, "whenDown": "skip",
                                "formatter": {"className": "CSVFormatter"}"""),
                        ""));
    }

    @Test
    void aRunShowsItsFiguresTroublesAndDeadLettersAndResumesAfterAStop() throws IOException {
        RunningStudio studio = RunningStudio.start(tracklight);
        RunsPage runs = new RunsPage(browser.open(studio.link("runs"))).awaitState("Not running");
        Browser.screenshot(runs.page(), "runs-ready");
        runs.press("Start").awaitState("Running");

        assertThat(runs.total("Read")).hasText("2,000");
        assertThat(runs.tab("Nodes")).containsText("127.0.0.1:1");
        assertThat(runs.page().locator(".run-graph")).containsText("2 rejected");
        Browser.screenshot(runs.page(), "runs");
        runs.press("Dead letters of Feed");
        Locator letters = runs.page().locator(".run-letters tbody tr");
        assertThat(letters).hasCount(2);
        assertThat(letters.first()).containsText("bus-1,0,1,1,<img src=x>");
        Browser.screenshot(runs.page(), "runs-letters");
        assertThat(runs.tab("Console")).containsText("ENTER");

        runs.press("Stop").awaitState("Stopped");
        tracklight.write("night buses/in/2.csv", Fleet.csv(2, 7));
        runs.press("Start with options");
        runs.page().getByLabel("Run once").check();
        runs.press("Start").awaitState("Finished");
        assertThat(runs.total("Read")).hasText("7");
    }

    @Test
    void aModelThatCannotStartSaysWhyAndTheEditorStartsItWithTheSameVariables() {
        RunsPage runs =
                new RunsPage(browser.open(RunningStudio.start(tracklight).link("runs")));
        runs.press("Start with options").fill("Variables", "TASKS").press("Start");
        assertThat(runs.page().locator("dialog")).containsText("NAME=VALUE");
        runs.fill("Variables", "TASKS=many").press("Start").awaitState("Failed");
        assertThat(runs.page().locator(".notice.bad")).containsText("parallelism");
        Browser.screenshot(runs.page(), "runs-failed");

        runs.page().evaluate("location.hash = '#/editor/night%20buses%2Ffleet.streaming'");
        new EditorPage(runs.page()).settle().run();
        runs.awaitState("Failed");
    }

    @Test
    void runsEndWithAStudioThatIsKilled() {
        RunningStudio studio = RunningStudio.start(tracklight);
        new RunsPage(browser.open(studio.link("runs"))).press("Start").awaitState("Running");
        ProcessHandle run = studio.command().handle().children().findFirst().orElseThrow();
        try {
            studio.command().handle().destroyForcibly();
            await().atMost(Duration.ofMinutes(1)).until(() -> Command.hasEnded(run));
        } finally {
            run.destroyForcibly();
        }
    }

    @Test
    void runWithUiOpensTheStudioBesideItself() throws Exception {
        Command run = tracklight.start("run", MODEL, "--ui", "--port", "0");
        RunningStudio studio = RunningStudio.of(run);
        assertThat(run.err()).contains(studio.link("runs/fleet.streaming"));
        RunsPage runs = new RunsPage(browser.open(studio.link("runs/fleet.streaming"))).awaitState("Running");
        assertThat(runs.total("Read")).hasText("2,000");
        assertThat(runs.page().url()).doesNotContain(studio.token());

        runs.page().navigate(studio.address() + "/?token=another#/runs/fleet.streaming");
        runs.awaitState("Running");

        Page stranger = browser.open(studio.address());
        assertThat(stranger.getByText("Open the studio with its link")).isVisible();
        run.signal("TERM").awaitExit().exitsWith(0);
    }
}
