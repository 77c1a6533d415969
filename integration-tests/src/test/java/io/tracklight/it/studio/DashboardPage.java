package io.tracklight.it.studio;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.tracklight.it.studio.Controls.button;
import static io.tracklight.it.studio.Controls.confirm;
import static io.tracklight.it.studio.Controls.dialog;
import static io.tracklight.it.studio.Controls.named;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;

/** One dashboard, as its owner works it, or as the holder of its link sees it. Widgets go by their titles. */
public record DashboardPage(Page page) {
    /** By way of the navigation. */
    public static DashboardPage create(Page page, String name) {
        Controls.goTo(page, "Dashboards");
        button(page, "New dashboard").click();
        dialog(page).getByLabel("Name").fill(name);
        confirm(page, "Create");
        assertThat(named(page, AriaRole.HEADING, name)).isVisible();
        return new DashboardPage(page);
    }

    /** The field's latest value. The layer must have had a record, as for all widgets. */
    public DashboardPage addValue(String title, String layer, String field) {
        return start("Single value")
                .choose("Layer", layer)
                .choose("Field", field)
                .finish(title);
    }

    public DashboardPage addChart(String title, String layer, String field) {
        return start("Line chart").choose("Layer", layer).choose("Field", field).finish(title);
    }

    public DashboardPage addTable(String title, String layer) {
        return start("Table").choose("Layer", layer).finish(title);
    }

    public DashboardPage addMap(String title, String layer) {
        // A map starts with the layer that is chosen.
        start("Table").choose("Layer", layer);
        named(dialog(page), AriaRole.RADIO, "Map").check();
        return finish(title);
    }

    private DashboardPage start(String kind) {
        button(page, "Add widget").click();
        named(dialog(page), AriaRole.RADIO, kind).check();
        return this;
    }

    /** In the open form. */
    public DashboardPage choose(String label, String option) {
        named(dialog(page), AriaRole.COMBOBOX, label).selectOption(option);
        return this;
    }

    private DashboardPage finish(String title) {
        dialog(page).getByLabel("Title").fill(title);
        confirm(page, "Add");
        return this;
    }

    public Locator widget(String title) {
        return named(page, AriaRole.REGION, title);
    }

    /** {@code Move}, {@code Resize}, {@code Configure} or {@code Remove}. */
    public Locator tool(String title, String name) {
        return named(widget(title), AriaRole.BUTTON, name);
    }

    public Locator titles() {
        return page.locator(".widget > header h2");
    }

    /** What a single value shows, without its unit. */
    public Locator value(String title) {
        return widget(title).locator(".value");
    }

    public DashboardPage awaitSaved() {
        assertThat(page.locator(".page-header").getByRole(AriaRole.STATUS)).hasText("Saved");
        return this;
    }

    /** Makes the read-only link, and gives it. */
    public String share() {
        button(page, "Share").click();
        button(page, "Create a link").click();
        String link = page.getByLabel("Read-only link").inputValue();
        confirm(page, "Close");
        return link;
    }

    public void revoke() {
        button(page, "Share").click();
        confirm(page, "Revoke the link");
    }
}
