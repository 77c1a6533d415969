package io.tracklight.cli;

import io.tracklight.studio.Studio;
import io.tracklight.studio.StudioOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Where a studio listens, for the two commands that open one. */
final class StudioAddress {
    @Option(
            names = "--port",
            order = 6,
            paramLabel = "PORT",
            description = "The studio's port; 0 takes a free one. Default: 8800.")
    int port = 8800;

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
        return new Studio(new StudioOptions(folder, bind, port, hosts, launcher, runOptions));
    }
}
