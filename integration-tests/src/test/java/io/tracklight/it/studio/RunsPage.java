package io.tracklight.it.studio;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;

/** The Runs page, as a user works it. */
public record RunsPage(Page page) {
    public RunsPage press(String button) {
        Locator dialog = page.getByRole(AriaRole.DIALOG);
        Controls.named(dialog.count() > 0 ? dialog : page.locator("main"), AriaRole.BUTTON, button)
                .click();
        return this;
    }

    public RunsPage fill(String label, String text) {
        page.getByRole(AriaRole.DIALOG).getByLabel(label).fill(text);
        return this;
    }

    public RunsPage awaitState(String state) {
        assertThat(page.getByRole(AriaRole.STATUS, new Page.GetByRoleOptions().setName("State")))
                .hasText(state);
        return this;
    }

    /** {@code Rate}, {@code Read}, {@code Written} or {@code Rejected}. */
    public Locator total(String name) {
        return page.locator(".run-totals dt:text-is('" + name + "') + dd");
    }

    public Locator tab(String name) {
        page.getByRole(AriaRole.TAB, new Page.GetByRoleOptions().setName(name)).click();
        return page.getByRole(AriaRole.TABPANEL);
    }
}
