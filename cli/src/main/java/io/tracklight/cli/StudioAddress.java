package io.tracklight.cli;

import io.tracklight.model.Literals;
import io.tracklight.studio.Studio;
import io.tracklight.studio.StudioOptions;
import io.tracklight.studio.history.Retention;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a studio listens and what it keeps, for the two commands that open one. */
final class StudioAddress {
    @Option(
            names = "--port",
            order = 6,
            paramLabel = "PORT",
            description = "The studio's port; 0 takes a free one. Default: 8800.")
    int port = 8800;

    @Option(
            names = "--history-age",
            order = 9,
            paramLabel = "DURATION",
            description = "How long the layers' history is kept. Default: 7d.")
    @Nullable
    String historyAge;

    @Option(
            names = "--history-size",
            order = 9,
            paramLabel = "SIZE",
            description = "The size of the history's file; 0 keeps none. Default: 1GB.")
    @Nullable
    String historySize;

    /** Takes the plug-ins that the studio's runs are to load. */
    Studio open(Path folder, String bind, List<String> hosts, List<String> plugins) throws IOException {
        if (port < 0 || port > 65_535) {
            throw new IOException("--port must be between 0 and 65535");
        }
        List<String> runOptions = new ArrayList<>();
        for (String plugin : plugins) {
            runOptions.add("--plugin=" + PluginPlaces.find(plugin).toAbsolutePath());
        }
        List<String> launcher = List.of(System.getProperty("tracklight.launcher", "tracklight"));
        return new Studio(new StudioOptions(folder, bind, port, hosts, launcher, runOptions, retention()));
    }

    private Retention retention() throws IOException {
        Optional<Duration> age =
                historyAge == null ? Optional.of(Retention.USUAL.age()) : Literals.duration(historyAge);
        Optional<Long> size = historySize == null ? Optional.of(Retention.USUAL.bytes()) : Literals.size(historySize);
        return new Retention(
                age.orElseThrow(() -> new IOException("--history-age must be a duration, such as 12h or 30d")),
                size.orElseThrow(() -> new IOException("--history-size must be a size, such as 500MB or 20GB")));
    }
}
