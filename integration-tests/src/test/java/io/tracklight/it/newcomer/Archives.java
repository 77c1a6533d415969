package io.tracklight.it.newcomer;

import io.tracklight.it.Tracklight;
import io.tracklight.testkit.Prerequisite;
import java.nio.file.Files;
import java.nio.file.Path;

/** What {@code mvn package} has made. */
final class Archives {
    /** Also that of the one folder in each. */
    static final String NAME = "tracklight-" + System.getProperty("tracklight.version");

    private Archives() {}

    static Path require(String extension) {
        Path archive = Tracklight.ROOT.resolve("cli/target/" + NAME + extension);
        Prerequisite.require("the archive, which -Dquick leaves out", Files.exists(archive));
        return archive;
    }
}
