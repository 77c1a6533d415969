package io.tracklight.it.studio;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.tracklight.it.studio.Controls.button;
import static io.tracklight.it.studio.Controls.confirm;
import static io.tracklight.it.studio.Controls.dialog;
import static io.tracklight.it.studio.Controls.named;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import io.tracklight.it.Tracklight;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The Map, Explorer and Inbox pages. */
class LivePagesIT {
    static final String MARKUP = "<img src=x class=planted onerror=alert(1)>";

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @RegisterExtension
    final Browser browser = new Browser();

    @Test
    void theMapShowsWhatIsBroadcastAndAsksForACrsThatItCannotKnow() {
        RunningStudio studio = RunningStudio.start(tracklight);
        Page page = browser.open(studio.link("map"));
        MapPage map = new MapPage(page);
        assertThat(page.getByText("No live layers yet")).isVisible();

        Broadcaster ships =
                new Broadcaster(studio, "ships").point(179.9, -17, "'id': 'Tui', 'cargo': '" + MARKUP + "'");
        map.find("Tui").awaitMarkInTheMiddle(true);
        assertThat(map.card()).containsText(MARKUP);
        assertThat(page.locator(".planted")).hasCount(0);

        ships.point(-179.9, -17, "'id': 'Tui'");
        assertThat(map.position()).hasText("17.00000° S, 179.90000° W");
        map.awaitMarkInTheMiddle(true);
        map.layer("ships").uncheck();
        map.awaitMarkInTheMiddle(false);

        new Broadcaster(studio, "storms").feature("""
                'properties': {'id': 'Zelia'}, 'geometry': {'type': 'Polygon', 'coordinates':
                  [[[1000000, 6000000], [1200000, 6000000], [1200000, 6200000], [1000000, 6200000], [1000000, 6000000]]]}""");
        button(page, "Set its CRS").click();
        dialog(page).getByLabel("EPSG").fill("3857");
        confirm(page, "Save");
        map.find("Zelia");
        assertThat(map.position()).containsText("9.88147° E");
        button(page, "Close").click();
        assertThat(map.clickTheMiddle().card()).containsText("Zelia");

        button(page, "Base map").click();
        dialog(page).getByLabel("Tile URL").fill(studio.address() + "/ui/shell/logo.svg?{z}/{x}/{y}");
        dialog(page).getByLabel("Attribution").fill(MARKUP);
        confirm(page, "Apply");
        assertThat(page.locator("img.leaflet-tile-loaded").first()).isVisible();
        assertThat(page.locator(".map-credit")).hasText(MARKUP);
    }

    @Test
    void aRunsEventsNotificationsAndHistoryLeadToTheirPlaces() throws IOException {
        RunningStudio studio = RunningStudio.start(tracklight);
        tracklight.write("buses.csv", """
                7,8.30,49,12,2026-05-01T08:00:00Z
                8,8.50,49.1,40,2026-05-01T08:00:30Z
                7,8.40,49,25,2026-05-01T08:01:00Z
                7,8.50,49,31,2026-05-01T08:02:00Z
                """);
        tracklight.write("buses.streaming", """
                {"version": 9000, "stream": {"nodeDic": {
                  "In": {"className": "SingleTextFileReceiver", "filePath": "buses.csv", "reader": {"className": "CSVFormatter"},
                    "metadata": {"epsg": 4326, "featureType": "POINT", "idFieldName": "bus", "timeFieldName": "at", "fieldInfos": [
                      {"name": "bus", "source": "0", "nType": "TEXT"}, {"name": "x", "source": "1", "nType": "DOUBLE"},
                      {"name": "y", "source": "2", "nType": "DOUBLE"}, {"name": "speed", "source": "3", "nType": "DOUBLE"},
                      {"name": "at", "source": "4", "nType": "DATETIME"}]}, "nextNodes": ["Depot"]},
                  "Depot": {"className": "GeoTaggerMapper", "nextNodes": ["Buses", "Entries"],
                    "fences": [{"id": "d", "name": "MARKUP", "x": 8.4, "y": 49, "radius": 500}]},
                  "Buses": {"className": "DashboardSender"},
                  "Entries": {"className": "FeatureFilter", "filter": "[geoStatus] == 'ENTER'", "nextNodes": ["Unaddressed", "Addressed"]},
                  "Unaddressed": {"className": "NotificationSender", "title": "[bus] is in [geoFenceName]", "text": "[geoFenceName]"},
                  "Addressed": {"className": "NotificationSender", "title": "Arrival", "url": "STUDIO/api/inbox"}}}}
                """.replace("MARKUP", MARKUP).replace("STUDIO", studio.address()));
        tracklight.environment().put("TRACKLIGHT_STUDIO", studio.address());
        tracklight.start("run", "buses.streaming");

        Page page = browser.open(studio.link("map"));
        MapPage map = new MapPage(page);
        assertThat(map.events()).containsText(new String[] {"7 left " + MARKUP, "7 entered " + MARKUP});
        map.events().last().click();
        assertThat(map.pin()).hasText("7 entered " + MARKUP);
        assertThat(page.locator(".planted")).hasCount(0);

        readsTheInbox(InboxPage.open(page));
        exploresTheHistory(page);
    }

    private static void readsTheInbox(InboxPage inbox) {
        assertThat(inbox.unread()).hasText("2");
        assertThat(inbox.read("7 is in " + MARKUP)).containsText("49.00000° N, 8.40000° E");
        assertThat(inbox.page().locator(".planted")).hasCount(0);
        assertThat(inbox.showOnTheMap().pin()).hasText("7 is in " + MARKUP);
        assertThat(inbox.unread()).hasText("1");
    }

    private static void exploresTheHistory(Page page) throws IOException {
        Controls.goTo(page, "Explorer");
        assertThat(named(page, AriaRole.IMG, "speed: 4 values, the last 31")).isAttached();
        named(page, AriaRole.COMBOBOX, "Object").fill("7");
        page.keyboard().press("Enter");
        assertThat(named(page, AriaRole.IMG, "speed: 3 values, the last 31")).isAttached();

        named(page, AriaRole.TAB, "Table").click();
        Locator rows = named(page, AriaRole.TABLE, "Records").locator("tbody tr");
        assertThat(rows.nth(1)).containsText(MARKUP);
        assertThat(page.locator(".planted")).hasCount(0);
        rows.first().getByRole(AriaRole.BUTTON).click();
        Locator position = new MapPage(page).position();
        assertThat(position).hasText("49.00000° N, 8.30000° E");
        named(page, AriaRole.SLIDER, "Time").fill("600");
        assertThat(position).hasText("49.00000° N, 8.40000° E");
        page.getByLabel("Speed").selectOption("300");
        button(page, "Play").click();
        assertThat(position).hasText("49.00000° N, 8.50000° E");

        page.getByLabel("Time range").selectOption("From and to");
        named(page, AriaRole.TEXTBOX, "From").fill("2026-05-01T08:00:45");
        assertThat(rows).hasCount(2);
        List<String> lines = Files.readAllLines(export(page, "CSV"));
        assertThat(lines).hasSize(3);
        assertThat(lines.get(1)).contains("08:01:00", "ENTER");
        assertThat(new ObjectMapper().readTree(export(page, "GeoJSON").toFile()).get("features"))
                .hasSize(2);
    }

    private static Path export(Page page, String format) {
        return page.waitForDownload(() -> button(page, "Export as " + format).click())
                .path();
    }
}
