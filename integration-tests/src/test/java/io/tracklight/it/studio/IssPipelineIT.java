package io.tracklight.it.studio;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.sun.net.httpserver.HttpServer;
import io.tracklight.it.Tracklight;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A newcomer's first hour, with no text editor: the space station's feed, from an empty folder to a shared dashboard. */
class IssPipelineIT {
    private static final List<String> VALUES = List.of("Nearest city", "Speed", "Distance");

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @RegisterExtension
    final Browser browser = new Browser();

    /** Eleven fixes, 20 s apart, of a pass that comes within 200 km of Karlsruhe. */
    private List<String> pass;

    private volatile int fix;
    private HttpServer feed;

    @BeforeEach
    void startFeed() throws IOException {
        pass = Files.readAllLines(Tracklight.ROOT.resolve("examples/iss/pass.jsonl"));
        feed = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        feed.createContext("/", exchange -> {
            int current = fix;
            String tag = "\"" + current + "\"";
            try (exchange) {
                if (tag.equals(exchange.getRequestHeaders().getFirst("If-None-Match"))) {
                    exchange.sendResponseHeaders(304, -1);
                } else {
                    exchange.getResponseHeaders().add("ETag", tag);
                    exchange.sendResponseHeaders(200, 0);
                    exchange.getResponseBody().write(pass.get(current).getBytes(UTF_8));
                }
            }
        });
        feed.start();
    }

    @AfterEach
    void stopFeed() {
        feed.stop(0);
    }

    @Test
    void fromAnEmptyFolderToASharedDashboard() {
        Page page = browser.open(RunningStudio.start(tracklight).link("editor"));
        EditorPage editor = new EditorPage(page).create("iss");
        draw(editor);
        Browser.screenshot(page, "iss-editor");
        editor.run();
        new RunsPage(page).awaitState("Running");

        MapPage map = MapPage.open(page).find("iss");
        assertThat(map.position()).containsText("46.02380° N");
        fix = 1;
        assertThat(map.position()).containsText("46.59130° N");
        map.awaitMarkInTheMiddle(true);

        DashboardPage dashboard = DashboardPage.create(page, "Space station")
                .addValue("Nearest city", "Station", "place")
                .addValue("Speed", "Station", "speed")
                .addValue("Distance", "Station", "distance")
                .addMap("Position", "Station")
                .awaitSaved();
        moveOnAndSeeAllValuesChange(dashboard, 2);
        Browser.screenshot(page, "iss-dashboard");

        DashboardPage shared = new DashboardPage(browser.open(dashboard.share()));
        InboxPage inbox = InboxPage.open(page);
        assertThat(inbox.titles()).hasCount(0);
        moveOnAndSeeAllValuesChange(shared, 5);
        assertThat(shared.page().getByRole(AriaRole.NAVIGATION)).hasCount(0);
        assertThat(inbox.read("The ISS is near Karlsruhe")).containsText("km away");
    }

    private void moveOnAndSeeAllValuesChange(DashboardPage dashboard, int next) {
        // Each has a figure or a name once the layer has arrived.
        VALUES.forEach(title -> assertThat(dashboard.value(title)).containsText(Pattern.compile("\\w")));
        List<String> before =
                VALUES.stream().map(title -> dashboard.value(title).innerText()).toList();
        fix = next;
        for (int i = 0; i < VALUES.size(); i++) {
            assertThat(dashboard.value(VALUES.get(i))).not().hasText(before.get(i));
        }
    }

    private void draw(EditorPage editor) {
        editor.drag("HttpReceiver", "ISS", 1, 0)
                .set("url", "http://127.0.0.1:" + feed.getAddress().getPort() + "/iss-now")
                .set("pollInterval", "200ms")
                .paste(pass.get(0) + "\n" + pass.get(1))
                .detectFields()
                .set("metadata.idFieldName", "name");
        editor.drag("ReverseGeocodeMapper", "City", 1, 1).link("ISS", "City");
        editor.drag("SpeedMapper", "Speed", 1, 2).link("City", "Speed");
        editor.drag("DistanceMapper", "Karlsruhe", 1, 3)
                .set("x", "8.403653")
                .set("y", "49.006889")
                .link("Speed", "Karlsruhe");
        editor.drag("DashboardSender", "Station", 0, 4).link("Karlsruhe", "Station");
        editor.drag("FeatureFilter", "Near", 2, 4)
                .set("filter", "[distance] < 200")
                .link("Karlsruhe", "Near");
        editor.drag("NotificationSender", "Alert", 2, 5)
                .set("title", "The ISS is near Karlsruhe")
                .set("text", "It is [distance] km away, near [place].")
                .link("Near", "Alert");
        assertThat(editor.recordsOf("Karlsruhe")).hasCount(2);
    }
}
