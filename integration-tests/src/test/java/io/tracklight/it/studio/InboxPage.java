package io.tracklight.it.studio;

import static io.tracklight.it.studio.Controls.named;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;

/** The Inbox page, as a user works it. */
public record InboxPage(Page page) {
    /** By way of the navigation. */
    public static InboxPage open(Page page) {
        Controls.goTo(page, "Inbox");
        return new InboxPage(page);
    }

    /** The count in the navigation, on any page. It is absent when all are read. */
    public Locator unread() {
        return page.locator("nav a[href='#/inbox'] .count");
    }

    /** Newest first. */
    public Locator titles() {
        return named(page, AriaRole.LIST, "Notifications").locator(".title");
    }

    /** Opens a notification, waiting until it has come, and gives what shows of it. */
    public Locator read(String title) {
        titles().filter(new Locator.FilterOptions().setHasText(title)).first().click();
        return page.getByRole(AriaRole.ARTICLE);
    }

    /** Goes to the place of the open notification. */
    public MapPage showOnTheMap() {
        named(page, AriaRole.LINK, "Show on the map").click();
        return new MapPage(page);
    }
}
