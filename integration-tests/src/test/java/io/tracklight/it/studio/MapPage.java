package io.tracklight.it.studio;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.tracklight.it.studio.Controls.named;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;

/** The Map page, as a user works it. */
public record MapPage(Page page) {
    /** By way of the navigation. */
    public static MapPage open(Page page) {
        Controls.goTo(page, "Map");
        return new MapPage(page);
    }

    /** Searches for an object, waiting until it is there, and chooses it. The map then follows it. */
    public MapPage find(String id) {
        page.getByRole(AriaRole.SEARCHBOX).fill(id);
        named(page, AriaRole.LIST, "Matches")
                .getByText(id, new Locator.GetByTextOptions().setExact(true))
                .first()
                .click();
        assertThat(card().getByRole(AriaRole.HEADING)).hasText(id);
        return this;
    }

    /** The chosen object's properties. */
    public Locator card() {
        return named(page, AriaRole.REGION, "Object");
    }

    /** Where the chosen object is, like {@code 49.00689° N, 8.40365° E}. */
    public Locator position() {
        return card().locator(".position");
    }

    /** Looks at the canvas's own pixels. The middle is where a followed object is. */
    public MapPage awaitMarkInTheMiddle(boolean drawn) {
        page.waitForFunction("""
                drawn => {
                  const canvas = [...document.querySelectorAll('.map-canvas')].at(-1);
                  const { data } = canvas.getContext('2d').getImageData(canvas.width / 2 - 4, canvas.height / 2 - 4, 8, 8);
                  return data.some((value, i) => i % 4 === 3 && value === 255) === drawn;
                }""", drawn);
        return this;
    }

    public MapPage clickTheMiddle() {
        page.getByRole(AriaRole.APPLICATION).click();
        return this;
    }

    /** The layer's switch. */
    public Locator layer(String name) {
        return named(page, AriaRole.CHECKBOX, name);
    }

    /** Newest first. */
    public Locator events() {
        return named(page, AriaRole.LIST, "Fence events").getByRole(AriaRole.BUTTON);
    }

    /** The label of the place that an event or a notification has led to. */
    public Locator pin() {
        return page.locator(".map-pin .card");
    }
}
