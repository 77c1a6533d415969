package io.tracklight.studio;

import io.tracklight.studio.history.Retention;
import java.nio.file.Path;
import java.util.List;

/**
 * How a studio is started.
 *
 * @param port 0 for any that is free
 * @param hosts further names under which it is reached, as behind a proxy
 * @param command the launcher, which starts runs
 * @param runOptions what each run gets beside its model
 */
public record StudioOptions(
        Path folder,
        String bind,
        int port,
        List<String> hosts,
        List<String> command,
        List<String> runOptions,
        Retention history) {

    /** On a free loopback port. */
    public static StudioOptions of(Path folder) {
        return new StudioOptions(folder, "127.0.0.1", 0, List.of(), List.of("tracklight"), List.of(), Retention.USUAL);
    }
}
