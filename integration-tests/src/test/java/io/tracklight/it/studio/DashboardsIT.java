package io.tracklight.it.studio;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.tracklight.it.studio.Controls.confirm;
import static io.tracklight.it.studio.LivePagesIT.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.RequestOptions;
import io.tracklight.it.Tracklight;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DashboardsIT {
    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @RegisterExtension
    final Browser browser = new Browser();

    @Test
    void anOwnerArrangesWidgetsAndALinkShowsThemAndNothingElse() {
        // With a host name, nobody is trusted for being on this machine.
        RunningStudio studio = RunningStudio.start(tracklight, "--host", "studio.test");
        Broadcaster buses = new Broadcaster(studio, "buses")
                .point(8.4, 49, "'id': '7', 'speed': 10, 'sign': '" + MARKUP + "'")
                .point(8.5, 49, "'id': '8', 'speed': 20, 'sign': '" + MARKUP + "'");
        new Broadcaster(studio, "vans").point(8.4, 49, "'id': 'secret'");
        Page page = browser.open(studio.link("map"));
        assertThat(new MapPage(page).layer("vans")).isVisible();

        DashboardPage owned = DashboardPage.create(page, MARKUP)
                .addValue("Speed", "buses", "speed")
                .addChart("Trend", "buses", "speed")
                .addTable("All", "buses")
                .addMap("Where", "buses");
        assertThat(owned.value("Speed")).hasText("20");
        assertThat(owned.widget("Trend").getByRole(AriaRole.IMG)).hasAccessibleName("speed: 2 values, the last 20");
        assertThat(owned.widget("All")).containsText(MARKUP);
        arranges(owned);

        String link = owned.share();
        DashboardPage shared = new DashboardPage(browser.open(link));
        assertThat(shared.titles()).hasText(new String[] {"All", "Speed", "Where"});
        buses.point(8.6, 49, "'id': '7', 'speed': 50");
        assertThat(shared.value("Speed")).hasText("35");
        assertThat(shared.page().getByRole(AriaRole.HEADING).first()).hasText(MARKUP);
        assertThat(shared.page().locator("nav, a, .tools, .corner, .planted")).hasCount(0);

        String token = link.substring(link.indexOf("token="));
        String dashboard = "/api/dashboards/" + page.url().substring(page.url().lastIndexOf('/') + 1);
        assertThat(status(shared, "GET", "/api/layers/buses/history?" + token, studio))
                .isEqualTo(200);
        assertThat(status(shared, "GET", "/api/layers/vans/history?" + token, studio))
                .isEqualTo(403);
        assertThat(status(shared, "PUT", dashboard + "?" + token, studio)).isEqualTo(403);
        assertThat(status(shared, "DELETE", "/api/layers/buses?" + token, studio))
                .isEqualTo(403);
        assertThat(shared.page()
                        .request()
                        .get(studio.address() + "/api/layers?" + token)
                        .text())
                .contains("buses")
                .doesNotContain("vans");

        owned.revoke();
        assertThat(shared.page().getByText("This link does not work")).isVisible();
        assertThat(status(shared, "GET", "/api/layers/buses/history?" + token, studio))
                .isEqualTo(401);

        keepsAChangeMadeElsewhere(owned, browser.open(studio.link(page.url().split("#/", 2)[1])));
    }

    private static void arranges(DashboardPage owned) {
        Page page = owned.page();
        owned.tool("Speed", "Configure").click();
        owned.choose("Show", "Mean");
        confirm(page, "Save");
        assertThat(owned.value("Speed")).hasText("15");

        owned.tool("Trend", "Remove").click();
        confirm(page, "Remove");
        owned.tool("Where", "Move").press("ArrowLeft");
        assertThat(owned.titles()).hasText(new String[] {"Speed", "Where", "All"});
        assertThat(owned.tool("Where", "Move")).isFocused();
        owned.tool("All", "Move").dragTo(owned.widget("Speed"));
        assertThat(owned.titles()).hasText(new String[] {"All", "Speed", "Where"});

        owned.tool("Speed", "Resize").hover();
        BoundingBox corner = owned.tool("Speed", "Resize").boundingBox();
        page.mouse().down();
        page.mouse().move(corner.x + 230, corner.y + 90);
        page.mouse().up();
        owned.tool("Speed", "Resize").press("ArrowDown");
        assertThat(owned.widget("Speed")).hasCSS("grid-area", "span 4 / span 6");
        owned.awaitSaved();
    }

    private static void keepsAChangeMadeElsewhere(DashboardPage stale, Page otherTab) {
        DashboardPage other = new DashboardPage(otherTab);
        assertThat(other.widget("Speed")).hasCSS("grid-area", "span 4 / span 6");
        other.tool("Where", "Remove").click();
        confirm(otherTab, "Remove");

        stale.tool("Speed", "Move").press("ArrowLeft");

        assertThat(stale.page().getByRole(AriaRole.ALERT)).containsText("changed elsewhere");
        assertThat(stale.titles()).hasText(new String[] {"All", "Speed"});
    }

    private static int status(DashboardPage visitor, String method, String path, RunningStudio studio) {
        return visitor.page()
                .request()
                .fetch(studio.address() + path, RequestOptions.create().setMethod(method))
                .status();
    }
}
