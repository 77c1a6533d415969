package io.tracklight.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsIT {
    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @ParameterizedTest
    @ValueSource(strings = {"--help", "--version", "run --help"})
    void helpAndVersionSucceedOnStandardOutput(String arguments) {
        Command command = tracklight.run(arguments.split(" ")).exitsWith(0);

        assertThat(command.out()).contains("tracklight");
        assertThat(command.err()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "rnu", "run", "run a --onec", "check a --set NO_VALUE", "graph a --format png"})
    void wrongUsageExitsWithTwo(String arguments) {
        Command command = tracklight.run(arguments.isEmpty() ? new String[0] : arguments.split(" "));

        assertThat(command.exitsWith(2).out()).isEmpty();
        assertThat(command.err()).contains("tracklight").doesNotContain("Exception");
    }

    @Test
    void aMissingModelIsNamed() {
        assertThat(tracklight.run("check", "absent.streaming").exitsWith(1).err())
                .isEqualTo("error: absent.streaming does not exist\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"check", "run", "graph"})
    void aBadModelExitsWithOneAndShowsEveryProblem(String command) throws IOException {
        Path model = tracklight.folder().resolve(tracklight.copyExample("fleet"));
        Files.writeString(
                model,
                Files.readString(model).replace("[speed] * 3.6", "[sped] * 3.6").replace("ConsoleSender", "Consol"));

        Command failed = tracklight.run(command, "fleet.streaming").exitsWith(1);

        assertThat(failed.out()).isEmpty();
        assertThat(failed.err())
                .containsPattern("fleet.streaming:\\d+:\\d+: error: .*sped")
                .containsPattern("fleet.streaming:\\d+:\\d+: error: .*Consol")
                .doesNotContain("  at ");
    }

    @Test
    void checkGraphNodesAndSchemaDescribeWithoutRunning() throws IOException {
        String model = tracklight.copyExample("harbour");

        assertThat(tracklight.run("check", model).exitsWith(0).out()).contains("Console");
        assertThat(tracklight
                        .run("graph", model, "--format", "dot")
                        .exitsWith(0)
                        .out())
                .contains("digraph", "Ferries", "Zones");
        assertThat(tracklight.run("nodes").exitsWith(0).out()).contains("GeoTaggerMapper", "FileSender");
        assertThat(tracklight.run("nodes", "GeoTaggerMapper").exitsWith(0).out())
                .contains("fenceID");
        assertThat(tracklight.run("nodes", "GeoTaggerMaper").exitsWith(2).err()).contains("GeoTaggerMapper");
        assertThat(new ObjectMapper()
                        .readTree(tracklight.run("schema").exitsWith(0).out())
                        .has("$schema"))
                .isTrue();
    }

    @Test
    void theLauncherWorksThroughALinkAndWithAnotherCollector() throws IOException {
        Path link = Files.createSymbolicLink(tracklight.folder().resolve("tl"), Tracklight.ROOT.resolve("tracklight"));
        tracklight.environment().put("TRACKLIGHT_OPTS", "-XX:+UseG1GC -XX:-UseCompressedOops");

        Command version = tracklight.startProgram(link.toString(), "--version").exitsWith(0);

        assertThat(version.out()).matches("tracklight \\d\\S+\n");
        assertThat(version.err()).isEmpty();
    }
}
