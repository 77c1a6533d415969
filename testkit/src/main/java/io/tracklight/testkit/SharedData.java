package io.tracklight.testkit;

import io.tracklight.node.Internal;
import java.nio.file.Files;
import java.nio.file.Path;
import org.opentest4j.TestAbortedException;

/** Finds the real tracks, fences and models that are kept outside the repository, in {@code ../shared}. */
@Internal
public final class SharedData {
    private SharedData() {}

    /** The checkout. */
    public static Path root() {
        return Path.of(System.getProperty("tracklight.root", "..")).toAbsolutePath();
    }

    /** A file or folder such as {@code data/fences/us_counties.geojson}. The test is skipped where it is absent. */
    public static Path path(String relative) {
        Path path = root().resolve("../shared").resolve(relative).normalize();
        if (!Files.exists(path)) {
            throw new TestAbortedException(path + " is absent");
        }
        return path;
    }
}
