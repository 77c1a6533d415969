package io.tracklight.studio.folder;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.tracklight.studio.access.Need;
import io.tracklight.studio.web.Routes;
import io.tracklight.studio.web.WebServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lists, reads and saves files for the pages. */
public final class FileRoutes implements Routes {
    private static final int MOST_FILES = 10_000;

    private final Workspace workspace;

    record Save(@Nullable String text, @Nullable String version) {}

    /** The path has forward slashes on every system. */
    record Entry(String path, long size, long modified) {}

    record Listing(String folder, List<Entry> files, boolean truncated) {}

    public FileRoutes(Workspace workspace) {
        this.workspace = workspace;
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get("/api/files", request -> request.json(list()), Need.OWNER);
        routes.get("/api/files/<path>", request -> request.json(workspace.read(request.pathParam("path"))), Need.OWNER);
        routes.put("/api/files/<path>", this::save, Need.OWNER);
    }

    private void save(Context request) throws IOException {
        Save save = request.bodyAsClass(Save.class);
        String text = WebServer.required(save.text, "text");
        request.json(Map.of("version", workspace.save(request.pathParam("path"), text, save.version)));
    }

    /** Level by level, so that a huge tree loses its deepest files. */
    private Listing list() {
        List<Entry> files = new ArrayList<>();
        Deque<String> folders = new ArrayDeque<>(List.of(""));
        int seen = 0;
        while (!folders.isEmpty() && seen < MOST_FILES) {
            String folder = folders.remove();
            File[] entries = workspace.root().resolve(folder).toFile().listFiles();
            for (File entry : entries == null ? new File[0] : entries) {
                if (++seen > MOST_FILES || !workspace.holds(entry.toPath())) {
                    continue;
                }
                if (entry.isFile()) {
                    files.add(new Entry(folder + entry.getName(), entry.length(), entry.lastModified()));
                } else if (!Files.isSymbolicLink(entry.toPath())) {
                    folders.add(folder + entry.getName() + "/");
                }
            }
        }
        files.sort(Comparator.comparing(Entry::path));
        return new Listing(workspace.root().toString(), files, seen >= MOST_FILES);
    }
}
