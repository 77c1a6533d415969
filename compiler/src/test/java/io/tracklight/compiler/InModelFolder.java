package io.tracklight.compiler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test whose models stand in a folder with {@code in.csv} and {@code zones.geojson}. */
public abstract class InModelFolder {
    @TempDir
    protected Path folder;

    @BeforeEach
    void furnish() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "a,1,1\n");
        Files.writeString(folder.resolve("zones.geojson"), """
                {"type": "FeatureCollection", "features": [{"type": "Feature", "properties": {"id": 1, "name": "A"},
                  "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [2, 0], [2, 2], [0, 2], [0, 0]]]}}]}
                """);
    }

    /** With no environment, and {@code work} under the folder as the working folder. */
    protected CompileOptions options() {
        return CompileOptions.defaults()
                .withEnvironment(Map.of())
                .withWorkingFolder(folder.resolve("work").toString());
    }

    protected Compilation compile(String model) {
        return compile(model, options());
    }

    protected Compilation compile(String model, CompileOptions options) {
        return ModelCompiler.compile(List.of(Models.text(folder, "buses.streaming", model)), options);
    }
}
