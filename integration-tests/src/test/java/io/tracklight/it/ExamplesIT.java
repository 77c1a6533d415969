package io.tracklight.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesIT {
    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    static List<String> examples() throws IOException {
        try (Stream<Path> entries = Files.list(Tracklight.ROOT.resolve("examples"))) {
            return entries.filter(folder -> Files.exists(folder.resolve("expected.txt")))
                    .map(folder -> folder.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void printsItsExpectedOutputBothWaysAndLeavesNothingBehind(String example) throws IOException {
        String model = tracklight.copyExample(example);
        List<String> files = Tracklight.filesIn(tracklight.folder());
        List<String> expected = Files.readAllLines(tracklight.folder().resolve("expected.txt"));

        Command onCluster = tracklight.start("run", model, "--once", "--local-cluster");
        Command onExecutors = tracklight.start("run", model, "--once");

        for (Command run : List.of(onExecutors, onCluster)) {
            assertThat(run.exitsWith(0).lines()).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(run.err()).doesNotContain("warning", "SLF4J", "INFO", "WARN", "Exception");
        }
        assertThat(Tracklight.filesIn(tracklight.folder())).isEqualTo(files);
        assertThat(tracklight.temporaryFolder()).isEmptyDirectory();
    }

    @Test
    void theModelTestsOfAllExamplesPass() throws IOException {
        Path examples = Tracklight.ROOT.resolve("examples");

        Command test = tracklight.run("test", examples.toString(), "--junit", "reports/models.xml");

        assertThat(test.exitsWith(0).out()).as(test.out()).containsPattern("\n\\d+ passed\n$");
        assertThat(tracklight.folder().resolve("reports/models.xml")).content().contains("failures=\"0\"");
        assertThat(test.out()).contains("harbour.test.json");
    }
}
