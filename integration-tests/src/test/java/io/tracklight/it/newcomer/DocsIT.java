package io.tracklight.it.newcomer;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import io.tracklight.it.newcomer.Page.Block;
import io.tracklight.it.studio.RunningStudio;
import io.tracklight.testkit.kafka.KafkaBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Types what the docs show, in a folder that looks like a checkout to them. */
class DocsIT {
    /** What would start this build again, or needs an engine or a cluster. */
    private static final Pattern LEFT_OUT = Pattern.compile("(?m)^(mvn|docker|benchmarks/)|tracklight submit ");

    /** A command that serves the studio until it is stopped. */
    private static final Pattern SERVING = Pattern.compile("\\./tracklight (studio|run .* --ui)[^#\n]*");

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @BeforeEach
    void layOutACheckout() {
        type("cp -R \"$0/examples\" . && rm -rf examples/*/.tracklight && ln -s \"$0/tracklight\" \"$0/cli\" .")
                .exitsWith(0);
    }

    private Command type(String script) {
        return tracklight.startProgram("bash", "-ec", script, Tracklight.ROOT.toString());
    }

    private static boolean needsOnlyAShell(String commands) {
        return !LEFT_OUT.matcher(commands).find() && !SERVING.matcher(commands).find();
    }

    /** Saves the page's files and runs its commands, all in one shell, and compares what it says they print. */
    private void follow(Page page) throws IOException {
        List<Block> blocks = page.blocks();
        List<Block> commands = blocks.stream()
                .filter(block -> block.language().equals("sh") && needsOnlyAShell(block.text()))
                .toList();
        assertThat(commands).isNotEmpty();
        for (Block block : blocks) {
            if (block.file().isPresent()) {
                tracklight.write(block.file().get(), block.text());
            }
        }
        StringBuilder script = new StringBuilder("here=$PWD\n");
        for (int i = 0; i < commands.size(); i++) {
            script.append(
                    "{\n%s} >\"$here/output-%d\"\n".formatted(commands.get(i).text(), i));
        }

        assertThat(type(script.toString()).exitsWith(0).err()).doesNotContainIgnoringCase("warning");

        for (int i = 0; i < commands.size(); i++) {
            Path printed = tracklight.folder().resolve("output-" + i);
            commands.get(i).output().ifPresent(shown -> assertThat(printed).hasContent(shown));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/from-iserver.md", "docs/commands.md"})
    void aPagesCommandsSucceedAndPrintWhatItShows(String page) throws IOException {
        follow(Page.read(page));
    }

    @Test
    void theShownWaysToOpenTheStudioDoSoAndStopCleanly() throws Exception {
        Set<String> commands = new TreeSet<>();
        for (String page : List.of("README.md", "docs/studio.md", "docs/dashboards.md")) {
            for (Block block : Page.read(page).blocks()) {
                if (SERVING.matcher(block.text().strip()).matches()) {
                    commands.add(block.text().strip());
                }
            }
        }
        assertThat(commands).isNotEmpty();
        for (String shown : commands) {
            RunningStudio.of(type("exec " + shown + " --port 0"))
                    .command()
                    .signal("TERM")
                    .exitsWith(0);
        }
    }

    @Test
    void installingWorksAsShown(@TempDir Path home) throws IOException {
        Archives.require(".tar.gz");
        tracklight.environment().putAll(Map.of("HOME", home.toString(), "XDG_CACHE_HOME", ""));

        follow(Page.read("docs/installing.md"));

        assertThat(home.resolve(".cache/tracklight").toFile().list()).hasSize(1);
    }

    @Test
    void theShownModelTestPasses() throws IOException {
        Page page = Page.read("docs/model-tests.md");
        tracklight.write(
                "examples/harbour/harbour.test.json", page.first("json").text());

        follow(page);

        assertThat(tracklight.folder().resolve("output-0")).content().contains("lies at the quay enters once");
    }

    @Test
    void theShownModelIsSoundAndItsTypoIsReportedAsShown() throws IOException {
        Page page = Page.read("docs/models.md");
        String model = page.first("json").text();

        tracklight.write("buses.streaming", model);
        tracklight.run("check", "buses.streaming").exitsWith(0);

        tracklight.write("buses.streaming", model.replace("[speed]", "[sped]"));
        assertThat(tracklight.run("check", "buses.streaming").exitsWith(1).err())
                .startsWith(page.first("text").text());
    }

    @Test
    void theCommandsInTheReadmesTablesSucceed() throws Exception {
        List<String> commands =
                Page.commandsIn(String.join("\n", Page.read("README.md").tableRows()));
        assertThat(commands).isNotEmpty();
        for (String shown : commands) {
            if (needsOnlyAShell(shown)) {
                Command command = type("exec "
                        + shown.replace("MODEL", "examples/harbour/harbour.streaming")
                                .replace("FOLDER", "examples/harbour")
                                .replace("NODE", "Ferries")
                                .replace("[NAME]", "GeoTaggerMapper"));
                command.awaitThat(started -> !started.out().isEmpty());
                if (shown.contains(" run ") && !shown.contains("--once")) {
                    command.signal("TERM");
                }
                command.exitsWith(0);
            }
        }
    }

    @Test
    void theExamplesThatEndByThemselvesRunInTheirFolders() throws IOException {
        int ran = 0;
        for (String row : Page.read("examples/README.md").tableRows()) {
            for (String command : Page.commandsIn(row)) {
                if (command.endsWith("--once")) {
                    String folder = row.substring(row.indexOf('(') + 1, row.indexOf('/'));
                    assertThat(type("PATH=$PWD:$PATH; cd examples/" + folder + "; " + command)
                                    .exitsWith(0)
                                    .out())
                            .isNotEmpty();
                    ran++;
                }
            }
        }
        assertThat(ran).isPositive();
    }

    @Test
    void theModelOfTheDockerPageTurnsTheFerriesIntoFiveEvents(@TempDir Path data) throws Exception {
        String model = "examples/kafka/kafka.streaming";
        assertThat(Page.read("docs/docker.md").text()).contains("submit " + model);
        List<String> ferries = Files.readAllLines(tracklight.folder().resolve("examples/harbour/ferries.csv"));
        try (KafkaBroker kafka = new KafkaBroker(data)) {
            kafka.createTopic("positions", 1, Map.of());
            kafka.createTopic("events", 1, Map.of());
            kafka.produce("positions", 0, ferries.subList(1, ferries.size()));
            tracklight.environment().put("KAFKA", kafka.servers());

            tracklight.run("run", model, "--once").exitsWith(0);

            assertThat(kafka.messages("events")).hasSize(5);
        }
    }
}
