package io.tracklight.compiler.plan;

import static io.tracklight.compiler.Models.READING;
import static io.tracklight.compiler.Models.console;
import static io.tracklight.compiler.Models.error;
import static io.tracklight.compiler.Models.file;
import static io.tracklight.compiler.Models.geofence;
import static io.tracklight.compiler.Models.messages;
import static io.tracklight.compiler.Models.model;
import static io.tracklight.compiler.Models.node;
import static io.tracklight.compiler.Models.plan;
import static io.tracklight.compiler.Models.with;
import static io.tracklight.compiler.Models.writer;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.compiler.Compilation;
import io.tracklight.compiler.InModelFolder;
import io.tracklight.model.Diagnostic;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodePlannerTest extends InModelFolder {
    private static final String FENCED = model(file("in"), geofence("fence", "in"), console("out", "fence"));

    @Test
    void parallelismIsCutToWhatANodeCanUse() {
        Compilation compilation = compile(model(
                file("in"),
                with("'parallelism': 4", geofence("fence", "in")),
                with("'parallelism': 4", writer("out", "out.txt", "fence"))));

        assertThat(plan(compilation).nodes())
                .extracting(PlannedNode::parallelism)
                .containsExactly(1, 4, 1);
        assertThat(messages(compilation)).containsExactly("`out` runs as one task, not 4");
    }

    @Test
    void aSenderWaitsUnlessItSaysSkip() {
        Plan plan =
                plan(compile(model(file("in"), console("a", "in"), with("'whenDown': 'SKIP'", console("b", "in")))));

        assertThat(plan.readersOf("in"))
                .extracting(sender -> ((PlannedNode.Sending) sender).skipWhenDown())
                .containsExactly(false, true);
    }

    @Test
    void aMissingFileGetsTheNearestBesideIt() {
        Diagnostic error = error(compile(FENCED.replace("zones", "Zones2")));

        assertThat(error.message()).isEqualTo("the file `Zones2.geojson` does not exist");
        assertThat(error.hint()).endsWith("did you mean `zones.geojson`?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Z:\\\\data\\\\zones.geojson     | z:\\data\\            | ..
            Z: \\\\zones.geojson            | Z:\\zones.geojson     | ../zones.geojson
            \\\\\\\\nas\\\\gis/zones.geojson | \\\\nas\\gis         | ..
            hdfs:///gis/zones.geojson       | hdfs:///gis           | ..
            sub\\\\..\\\\zones.geojson      | su                    | elsewhere
            """)
    void mapPathMovesWholeSteps(String written, String from, String to) {
        Compilation compilation = compile(
                FENCED.replace("zones.geojson", written), options().withMapPaths(Map.of(from, to, "Z:", "shorter")));

        assertThat(compilation.diagnostics()).isEmpty();
        assertThat(compilation.packedFiles()).containsExactly(folder.resolve("zones.geojson"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Z:\\\\out.txt      | is a Windows path
            hdfs:///out.txt    | is a URL
            a\\u0000b          | is not a path
            in.csv             | `out` writes the file that `in` reads
            """)
    void aPathThatCannotWorkIsExplained(String path, String message) {
        assertThat(error(compile(model(file("in"), writer("out", path, "in")))).message())
                .contains(message);
    }

    @Test
    void aFileHasOneWriterButADeviceAny() {
        assertThat(error(compile(model(file("in"), writer("a", "out.txt", "in"), writer("b", "./out.txt", "in"))))
                        .message())
                .isEqualTo("`b` writes the same file as `a`");
        assertThat(compile(model(file("in"), writer("a", "/dev/null", "in"), writer("b", "/dev/null", "in")))
                        .diagnostics())
                .isEmpty();
    }

    @Test
    void writingIntoAWatchedFolderIsAWarning() {
        String model = model(
                node("in", "TextFileReceiver", "'directoryPath': '.', " + READING), writer("out", "out.txt", "in"));

        assertThat(messages(compile(model))).containsExactly("`out` writes into the folder that `in` watches");
    }
}
