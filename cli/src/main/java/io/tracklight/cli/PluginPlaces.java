package io.tracklight.cli;

import io.tracklight.plugin.Shipped;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds the jars and folders that {@code --plugin} and {@code TRACKLIGHT_PLUGINS} name. */
final class PluginPlaces {
    /** Set by the launcher: the folder of the shipped plug-ins, which load only when they are named. */
    private static final String SHIPPED_FOLDER = "tracklight.shipped";

    private PluginPlaces() {}

    static List<Path> of(List<String> options) throws IOException {
        List<String> names = new ArrayList<>(options);
        names.addAll(
                List.of(System.getenv().getOrDefault("TRACKLIGHT_PLUGINS", "").split(File.pathSeparator)));
        List<Path> places = new ArrayList<>();
        for (String name : names) {
            if (!name.isEmpty()) {
                places.add(find(name));
            }
        }
        return places;
    }

    static Path find(String name) throws IOException {
        List<String> shipped = Stream.of(Shipped.values()).map(Shipped::id).toList();
        Path place = shipped.contains(name)
                ? Path.of(System.getProperty(SHIPPED_FOLDER, "plugins"), "tracklight-" + name + ".jar")
                : Path.of(name);
        if (!Files.exists(place)) {
            throw new IOException("the plug-in " + place + " does not exist; name a jar, a folder of jars, or one of "
                    + String.join(", ", shipped));
        }
        return place;
    }
}
