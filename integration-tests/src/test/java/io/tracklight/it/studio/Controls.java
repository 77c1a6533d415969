package io.tracklight.it.studio;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;

/** Finds controls by their role and their whole name, as a screen reader tells them. */
final class Controls {
    private Controls() {}

    static Locator named(Locator within, AriaRole role, String name) {
        return within.getByRole(
                role, new Locator.GetByRoleOptions().setName(name).setExact(true));
    }

    static Locator named(Page page, AriaRole role, String name) {
        return named(page.locator("body"), role, name);
    }

    static Locator button(Page page, String name) {
        return named(page, AriaRole.BUTTON, name).first();
    }

    static Locator dialog(Page page) {
        return page.getByRole(AriaRole.DIALOG);
    }

    /** Presses a button of the dialog, and waits until that has gone. */
    static void confirm(Page page, String button) {
        named(dialog(page), AriaRole.BUTTON, button).click();
        assertThat(dialog(page)).hasCount(0);
    }

    /** Follows a link of the navigation. */
    static void goTo(Page page, String title) {
        page.getByRole(AriaRole.NAVIGATION)
                .getByRole(AriaRole.LINK, new Locator.GetByRoleOptions().setName(title))
                .click();
        assertThat(named(page, AriaRole.HEADING, title)).isVisible();
    }
}
