package io.tracklight.it.studio;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.ColorScheme;
import io.tracklight.it.Tracklight;
import io.tracklight.testkit.Prerequisite;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Chromium from the PATH, for a test that holds this in a {@code @RegisterExtension} field. A test fails if a page throws,
 * breaks the content policy or asks for anything beyond loopback.
 */
public final class Browser implements BeforeEachCallback, AfterEachCallback {
    private static final int PATIENCE_MILLIS = 60_000;
    private static final ExtensionContext.Namespace SHARED = ExtensionContext.Namespace.create(Browser.class);

    private final List<BrowserContext> profiles = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();
    private com.microsoft.playwright.Browser chromium;

    /** One process serves all tests, and JUnit closes it after the last. */
    private record Shared(Playwright playwright, com.microsoft.playwright.Browser chromium) implements AutoCloseable {
        @Override
        public void close() {
            playwright.close();
        }
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        Optional<Path> program = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, "chromium"))
                .filter(Files::isExecutable)
                .findFirst();
        Prerequisite.require("chromium", program.isPresent());
        chromium = context.getRoot()
                .getStore(SHARED)
                .computeIfAbsent(Shared.class, type -> launch(program.orElseThrow()), Shared.class)
                .chromium();
    }

    private static Shared launch(Path program) {
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
        Playwright playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        BrowserType.LaunchOptions options = new BrowserType.LaunchOptions()
                .setExecutablePath(program)
                .setArgs(List.of("--disable-gpu", "--disable-quic"));
        return new Shared(playwright, playwright.chromium().launch(options));
    }

    /** Opens a URL in a profile of its own, which knows no token that another was given. */
    public Page open(String url) {
        BrowserContext profile = chromium.newContext(new com.microsoft.playwright.Browser.NewContextOptions()
                .setViewportSize(1440, 900)
                .setLocale("en-GB")
                .setTimezoneId("UTC"));
        profiles.add(profile);
        profile.setDefaultTimeout(PATIENCE_MILLIS);
        profile.route(address -> address.matches("(?s)https?://(?!(127\\.0\\.0\\.1|localhost)[:/]).*"), route -> {
            faults.add("asked for " + route.request().url());
            route.abort();
        });
        profile.onWebError(error -> faults.add(error.error()));
        profile.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                faults.add(message.text());
            }
        });
        Page page = profile.newPage();
        page.navigate(url);
        return page;
    }

    /** With {@code -Dtracklight.screenshots}, saves the page in both themes to {@code target/screenshots}. */
    public static void screenshot(Page page, String name) {
        if (System.getProperty("tracklight.screenshots") == null) {
            return;
        }
        for (ColorScheme scheme : List.of(ColorScheme.DARK, ColorScheme.LIGHT)) {
            page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
            page.waitForTimeout(400);
            save(page, name + "-" + scheme.name().toLowerCase(Locale.ROOT));
        }
    }

    private static void save(Page page, String name) {
        page.screenshot(
                new Page.ScreenshotOptions().setPath(Tracklight.ROOT.resolve("target/screenshots/" + name + ".png")));
    }

    @Override
    public void afterEach(ExtensionContext context) {
        try {
            if (context.getExecutionException().isPresent() && !profiles.isEmpty()) {
                profiles.get(profiles.size() - 1)
                        .pages()
                        .forEach(page -> save(
                                page,
                                "failed-" + context.getRequiredTestMethod().getName()));
            }
        } finally {
            profiles.forEach(BrowserContext::close);
        }
        assertThat(faults).as("what the pages did wrong").isEmpty();
    }
}
