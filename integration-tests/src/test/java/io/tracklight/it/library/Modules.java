package io.tracklight.it.library;

import io.tracklight.it.Tracklight;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What the poms say of the project. */
final class Modules {
    private static final Pattern DEPENDENCY = Pattern.compile("(?s)<dependency>(.*?)</dependency>");

    private Modules() {}

    static String version() throws IOException {
        return values("version", pom(".")).get(0);
    }

    /** The folders of the top-level modules. */
    static List<String> names() throws IOException {
        return values("module", pom("."));
    }

    /** The folders of all modules that users get, each plug-in's among them. */
    static List<String> shipped() throws IOException {
        List<String> shipped = new ArrayList<>(names());
        shipped.removeAll(List.of("benchmarks", "integration-tests"));
        values("module", pom("plugins")).forEach(plugin -> shipped.add("plugins/" + plugin));
        return shipped;
    }

    /** Tracklight's modules that this one names outside its tests, and {@code storm} if it names any of Storm. */
    static Set<String> dependencies(String module) throws IOException {
        return DEPENDENCY
                .matcher(pom(module).replaceAll("(?s)<(dependencyManagement|exclusions)>.*?</\\1>", ""))
                .results()
                .map(found -> found.group(1))
                .filter(dependency -> !values("scope", dependency).contains("test"))
                .map(dependency -> values("artifactId", dependency).get(0))
                .filter(artifact -> artifact.matches("(tracklight|storm)-.*"))
                .map(artifact -> artifact.startsWith("storm-") ? "storm" : artifact.replace("tracklight-", ""))
                .collect(Collectors.toSet());
    }

    /** A module's sources, apart from its tests. */
    static List<Path> sources(String module) {
        Path folder = Tracklight.ROOT.resolve(module).resolve("src/main/java");
        return Files.isDirectory(folder)
                ? Tracklight.filesIn(folder).stream().map(folder::resolve).toList()
                : List.of();
    }

    static String packageOf(Path source) {
        return source.getParent()
                .toString()
                .replaceFirst(".*/src/main/java/", "")
                .replace('/', '.');
    }

    /** The packages that the library's page lists as API. */
    static Set<String> publicPackages() throws IOException {
        return Pattern.compile("(?m)^\\| `(io\\.tracklight\\.[a-z.]+)` \\|")
                .matcher(Files.readString(Tracklight.ROOT.resolve(LibraryProject.PAGE)))
                .results()
                .map(found -> found.group(1))
                .collect(Collectors.toSet());
    }

    private static String pom(String module) throws IOException {
        return Files.readString(Tracklight.ROOT.resolve(module).resolve("pom.xml"));
    }

    private static List<String> values(String tag, String xml) {
        return Pattern.compile("<" + tag + ">(.*?)</")
                .matcher(xml)
                .results()
                .map(found -> found.group(1))
                .toList();
    }
}
