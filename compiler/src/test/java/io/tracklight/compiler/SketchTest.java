package io.tracklight.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.compiler.plan.Confinement;
import io.tracklight.model.Diagnostic;
import io.tracklight.plan.PlannedNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SketchTest {
    private static final String ZONE = """
            {"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1], [0, 0]]]}""";

    @TempDir
    Path outside;

    private Path folder;

    @BeforeEach
    void makeFolder() throws IOException {
        folder = Files.createDirectory(outside.resolve("studio")).toRealPath();
    }

    private Sketch sketch(String nodes) {
        String text = """
                {"stream": {"nodeDic": {
                  "in": {"className": "HttpReceiver", "reader": {"className": "JsonFormatter"}, "metadata": {
                    "fieldInfos": [{"name": "x", "nType": "DOUBLE"}, {"name": "y", "nType": "DOUBLE"}]}},
                  %s}}}""".formatted(nodes);
        return ModelCompiler.sketch(
                new ModelText("a.streaming", folder.toString(), text),
                file -> file.startsWith(folder) && !Files.isSymbolicLink(file));
    }

    private List<Diagnostic> refusalsOf(String fenceFile) {
        return sketch("""
                "zone": {"className": "GeoFilter", "prevNodes": ["in"],
                  "connection": {"type": "geojson", "info": [{"server": "%s"}]}}""".formatted(fenceFile)).compilation().errors().stream()
                .filter(Confinement::explains)
                .toList();
    }

    @Test
    void recordsCanReachTheNodesThatNoErrorCutsOff() {
        Sketch sketch = sketch("""
                "east": {"className": "FeatureFilter", "filter": "[x] > 0", "prevNodes": ["in"]},
                "post": {"className": "HttpSender", "prevNodes": ["east"]},
                "broken": {"className": "FeatureFilter", "filter": "[z] > 0", "prevNodes": ["in"]},
                "behind": {"className": "ConsoleSender", "prevNodes": ["broken"]}""");

        assertThat(sketch.compilation().plan()).isEmpty();
        assertThat(sketch.rehearsal().nodes()).extracting(PlannedNode::name).containsExactly("in", "east", "post");
        assertThat(sketch.nodes()).allSatisfy(node -> assertThat(node.output()).isNotNull());
    }

    @Test
    void filesOutsideTheFolderAreNotOpened() throws IOException {
        Path secret = Files.writeString(outside.resolve("zone.geojson"), ZONE);
        Files.createSymbolicLink(folder.resolve("link.geojson"), secret);
        Files.writeString(folder.resolve("own.geojson"), ZONE);
        Files.writeString(folder.resolve("parts.shp"), "");
        Files.createSymbolicLink(folder.resolve("parts.dbf"), secret);

        assertThat(refusalsOf("own.geojson")).isEmpty();
        assertThat(List.of(
                        secret.toString(),
                        secret.toUri().toString(),
                        "../zone.geojson",
                        "../missing.geojson",
                        "link.geojson",
                        "parts.shp"))
                .allSatisfy(path -> assertThat(refusalsOf(path)).hasSize(1));
    }

    @Test
    void theEnvironmentIsNotRead() {
        Sketch sketch = sketch("""
                "out": {"className": "FeatureFilter", "filter": "${PATH}", "prevNodes": ["in"]}""");

        assertThat(sketch.compilation().unsetVariables()).containsExactly("PATH");
    }
}
