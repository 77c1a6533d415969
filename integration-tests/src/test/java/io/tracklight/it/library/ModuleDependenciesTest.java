package io.tracklight.it.library;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ModuleDependenciesTest {
    /** What each module may name in its pom and import. A new edge is a change of architecture: see docs/architecture.md. */
    private static final Map<String, String> ALLOWED = Map.ofEntries(
            entry("core", ""),
            entry("client", ""),
            entry("testkit", "core"),
            entry("connectors", "core"),
            entry("operators", "core connectors"),
            entry("state", "core"),
            entry("grouping", "core storm"),
            entry("runtime", "core state grouping storm"),
            entry("spouts", "core state grouping runtime storm"),
            entry("bolts", "core grouping runtime storm"),
            entry("compiler", "core grouping runtime spouts bolts connectors operators storm"),
            entry("library", "core spouts bolts compiler storm"),
            entry("studio", "core state runtime connectors operators compiler storm"),
            entry("cli", "core state grouping runtime operators compiler studio storm"),
            entry("plugins", "core"),
            entry("distribution", "cli hdfs s3 camel video"),
            entry("archetype", ""),
            entry("bom", ""));

    private static final Pattern IMPORT = Pattern.compile("(?m)^import (?:static )?([a-z0-9.]+)\\.[A-Z]");

    private static List<String> allowed(String module) {
        String name = module.split("/")[0];
        assertThat(ALLOWED).as("the modules whose dependencies are settled").containsKey(name);
        return List.of((module + " " + ALLOWED.get(name)).split(" "));
    }

    private static List<String> imports(Path source) throws IOException {
        return IMPORT.matcher(Files.readString(source))
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    @Test
    void pomsNameOnlyWhatIsAllowed() throws IOException {
        for (String module : Modules.shipped()) {
            assertThat(Modules.dependencies(module)).as(module).isSubsetOf(allowed(module));
        }
    }

    /** Maven would let a module use all that its dependencies depend on. */
    @Test
    void sourcesImportOnlyWhatIsAllowed() throws IOException {
        Map<String, String> owners = new HashMap<>();
        for (String module : Modules.shipped()) {
            Modules.sources(module).forEach(source -> owners.put(Modules.packageOf(source), module));
        }
        List<String> wrong = new ArrayList<>();
        for (String module : Modules.shipped()) {
            for (Path source : Modules.sources(module)) {
                for (String used : imports(source)) {
                    String owner = used.startsWith("org.apache.storm") ? "storm" : owners.get(used);
                    if (owner != null && !allowed(module).contains(owner)) {
                        wrong.add(source + " imports from " + owner);
                    }
                }
            }
        }
        assertThat(wrong).isEmpty();
    }

    @Test
    void theCompilerKnowsStormOnlyWhereItEmits() throws IOException {
        for (Path source : Modules.sources("compiler")) {
            if (!Modules.packageOf(source).endsWith(".emit")) {
                assertThat(imports(source)).as("%s", source).noneMatch(used -> used.startsWith("org.apache.storm"));
            }
        }
    }

    @Test
    void shippedPluginsKeepToThePublicPackages() throws IOException {
        Set<String> open = Modules.publicPackages();
        for (String module : Modules.shipped()) {
            for (Path source : module.startsWith("plugins/") ? Modules.sources(module) : List.<Path>of()) {
                assertThat(imports(source))
                        .as("%s", source)
                        .allMatch(used -> !used.matches("io\\.tracklight\\.(?!plugins).*") || open.contains(used));
            }
        }
    }
}
