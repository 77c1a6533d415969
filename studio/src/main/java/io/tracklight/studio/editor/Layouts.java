package io.tracklight.studio.editor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import io.tracklight.studio.folder.Workspace;
import io.tracklight.studio.web.Sha256;
import io.tracklight.studio.web.WebServer;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;

/** Where each model's nodes stand. They are kept apart from the model, so that iServer never meets a key of ours. */
final class Layouts {
    private static final int VERSION = 1;

    record Point(double x, double y) {}

    record Stored(int version, String model, Map<String, Point> positions) {}

    private final Workspace workspace;

    Layouts(Workspace workspace) {
        this.workspace = workspace;
    }

    /** None where none are stored, or they cannot be read: the page then arranges the nodes. */
    Map<String, Point> of(String model) throws IOException {
        try {
            Stored stored = WebServer.JSON.readValue(workspace.store().get(fileOf(model)), Stored.class);
            return stored.version == VERSION ? stored.positions : Map.of();
        } catch (NoSuchFileException | JacksonException none) {
            return Map.of();
        }
    }

    synchronized void keep(String model, Map<String, Point> positions) throws IOException {
        workspace
                .store()
                .put(fileOf(model), WebServer.JSON.writeValueAsBytes(new Stored(VERSION, model, positions)), false);
    }

    private String fileOf(String model) throws IOException {
        Path file = workspace.root().relativize(workspace.resolve(model));
        return "layouts/" + Sha256.hex(file.toString().getBytes(UTF_8)) + ".json";
    }
}
