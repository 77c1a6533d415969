package io.tracklight.it.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a project on the library gets. The cluster tests run its topologies. */
class LibraryProjectIT {
    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @Test
    void theDocumentedProjectBuildsAndShowsAModelsProblems() throws Exception {
        Path jar = LibraryProject.build(tracklight, new Shell(tracklight));
        Path model = tracklight.folder().resolve("harbour.streaming");
        Files.writeString(model, Files.readString(model).replace("\"geoWithin\"", "\"geoWithn\""));
        String worker = Files.readString(Tracklight.ROOT.resolve("grouping/target/storm-worker-classpath"));

        Command harbour = tracklight.startProgram(
                System.getProperty("java.home") + "/bin/java",
                "-cp",
                worker + ":" + jar,
                "com.example.Harbour",
                "harbour.streaming");

        assertThat(harbour.exitsWith(1).err()).contains("harbour.streaming:", "did you mean `geoWithin`?");
        assertThat(entries(jar))
                .noneMatch(name -> name.matches("org/apache/storm/(Config|LocalCluster).class|org/junit/.*"));
    }

    @Test
    void thePublicPackagesHaveSourcesAndJavadoc() throws IOException {
        assumeTrue(System.getProperty("quick") == null, "a quick build makes neither");
        Set<String> documented = new HashSet<>();
        for (String module : Modules.names()) {
            String stem = module + "/target/tracklight-" + module + "-" + Modules.version();
            if (Files.exists(Tracklight.ROOT.resolve(stem + "-javadoc.jar"))) {
                List<String> sources = entries(Tracklight.ROOT.resolve(stem + "-sources.jar"));
                entries(Tracklight.ROOT.resolve(stem + "-javadoc.jar")).stream()
                        .filter(name -> name.endsWith("/package-summary.html"))
                        .map(name -> name.replace("/package-summary.html", ""))
                        .filter(folder -> sources.contains(folder + "/package-info.java"))
                        .forEach(folder -> documented.add(folder.replace('/', '.')));
            }
        }

        assertThat(documented).isEqualTo(Modules.publicPackages());
    }

    static List<String> entries(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }
}
