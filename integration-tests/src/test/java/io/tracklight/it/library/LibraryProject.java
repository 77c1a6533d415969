package io.tracklight.it.library;

import io.tracklight.it.Tracklight;
import io.tracklight.it.newcomer.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** The Maven project that the library's page shows, in a test's own folder. */
public final class LibraryProject {
    public static final String PAGE = "docs/library.md";
    private static final String JAR = "target/ferries.jar";

    private LibraryProject() {}

    /** Builds it, unless an earlier test has: the cluster tests have no network for Maven, and use that jar. */
    public static Path build(Tracklight tracklight, Shell shell) throws IOException {
        Page page = Page.read(PAGE);
        tracklight.copyExample("harbour");
        for (Page.Block block : page.blocks()) {
            if (block.file().isPresent()) {
                tracklight.write(block.file().get(), block.text());
            }
        }
        Path jar = tracklight.folder().resolve(JAR);
        Path kept = Shell.KEPT.resolve("ferries.jar");
        if (kept.toFile().lastModified()
                > Math.max(
                        Shell.builtMillis(),
                        Tracklight.ROOT.resolve(PAGE).toFile().lastModified())) {
            Files.createDirectories(jar.getParent());
            Files.copy(kept, jar);
        } else {
            shell.run(page.command("mvn "));
            Files.copy(jar, kept, StandardCopyOption.REPLACE_EXISTING);
        }
        return jar;
    }
}
